import type { Attachment } from 'svelte/attachments';
import { on } from 'svelte/events';

const STEPS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 };

/** Up and down move the focus to the nearest row that has a button in the same column. */
export const rowKeys: Attachment<HTMLTableElement> = (table) =>
  on(table, 'keydown', (event) => {
    const by = STEPS[event.key];
    const cell = event.target instanceof Element ? event.target.closest('td, th') : null;
    if (!by || !(cell instanceof HTMLTableCellElement)) return;
    const from = cell.closest('tr')?.rowIndex ?? 0;
    for (let at = from + by; at >= 0 && at < table.rows.length; at += by) {
      const button = table.rows[at]?.cells[cell.cellIndex]?.querySelector('button');
      if (!button) continue;
      event.preventDefault();
      return button.focus();
    }
  });
