import type { Dialect } from './csv-cursor.ts';
import type { Mapping } from './mapping.ts';

/** What was detected about a table. It is stored with the case, and shown to the user. */
interface TableLayout {
  readonly columns: readonly string[];
  readonly mapping: Mapping;
}

export interface CsvLayout extends TableLayout, Dialect {
  /** 0 for a table that has no header. */
  readonly headerLine: number;
}

/** Keys differ between objects, so each is mapped anew. `columns` and `mapping` sum them up. */
export interface JsonLayout extends TableLayout {
  /** What the user stated. */
  readonly map: Mapping;
}

export function isTableLayout(layout: unknown): layout is CsvLayout | JsonLayout {
  return (
    typeof layout === 'object' && layout !== null && 'columns' in layout && 'mapping' in layout
  );
}
