import { html, standalonePage, type Html } from '../../model/html.ts';
import type { Block } from './outline.ts';

// prettier-ignore
const STYLE = html`<style>
body { font: 15px/1.5 system-ui, sans-serif; color: #1b1e24; background: #fff; max-width: 56rem; margin: 3rem auto; padding: 0 1.5rem; }
h1 { font-size: 1.7rem; line-height: 1.2; }
h2 { font-size: 1.15rem; margin-top: 2.2rem; padding-top: 1rem; border-top: 1px solid #c9ced6; }
h3 { font-size: 0.95rem; margin: 1.3rem 0 0.3rem; }
h2, h3 { break-after: avoid; }
blockquote { font-size: 1.15rem; margin: 0.8rem 0; padding-left: 1rem; border-left: 3px solid #1b1e24; }
dl { display: grid; grid-template-columns: 8rem minmax(0, 1fr); gap: 0.2rem 1rem; }
dt, th { color: #555c68; font-weight: 500; }
dd { margin: 0; }
table { width: 100%; border-collapse: collapse; font-size: 0.9rem; }
th, td { text-align: left; vertical-align: top; padding: 0.35rem 1rem 0.35rem 0; border-bottom: 1px solid #e2e5ea; }
td { min-width: 5.5rem; }
blockquote, dd, td { white-space: pre-wrap; overflow-wrap: anywhere; }
tr, blockquote, dl { break-inside: avoid; }
@page { margin: 18mm; }
@media print { body { font-size: 10.5pt; max-width: none; margin: 0; padding: 0; } }
</style>`;

// prettier-ignore
function htmlOfBlock(block: Block): Html {
  switch (block.type) {
    case 'heading':
      return html`<h${block.level}>${block.text}</h${block.level}>\n`;
    case 'paragraph':
      return html`<p>${block.text}</p>\n`;
    case 'quotation':
      return html`<blockquote>${block.text}</blockquote>\n`;
    case 'facts':
      return html`<dl>${block.facts.map(([name, value]) => html`<dt>${name}</dt><dd>${value}</dd>`)}</dl>\n`;
    case 'table': {
      const head = block.columns.map((column) => html`<th scope="col">${column}</th>`);
      const rows = block.rows.map((row) => html`<tr>${row.map((cell) => html`<td>${cell}</td>`)}</tr>\n`);
      return html`<table><thead><tr>${head}</tr></thead><tbody>\n${rows}</tbody></table>\n`;
    }
  }
}

/** One printable file. */
export function pageOf(title: string, blocks: readonly Block[]): string {
  return standalonePage(title, STYLE, blocks.map(htmlOfBlock));
}
