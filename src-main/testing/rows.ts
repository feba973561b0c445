import Papa from 'papaparse';

/** A synthetic CSV with a column for every key that any row has. */
export function csvOf(rows: readonly object[], columns = [...new Set(rows.flatMap(Object.keys))]) {
  return `${Papa.unparse([...rows], { columns, newline: '\n' })}\n`;
}

export function jsonLines(rows: readonly unknown[]) {
  return rows.map((row) => `${JSON.stringify(row)}\n`).join('');
}
