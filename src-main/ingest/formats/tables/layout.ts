import type { Dialect } from './csv-cursor.ts';
import type { Mapping } from './mapping.ts';

/** What was detected about a table. It is stored with the case, and shown to the user. */
export interface TableLayout {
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

/** The columns and the mapping of whatever takes `--map`: a table, or a claim map. */
export function mappedColumnsOf(layout: unknown): TableLayout | undefined {
  if (typeof layout !== 'object' || layout === null) return undefined;
  if ('columns' in layout && 'mapping' in layout) return layout as CsvLayout | JsonLayout;
  if (!('headings' in layout && 'claimColumns' in layout)) return undefined;
  return { columns: layout.headings, mapping: layout.claimColumns } as TableLayout;
}
