/** What a spreadsheet would run as a formula, after any apostrophes that are already there. */
const FORMULA = /^'*(?:[\t\r\n]|\s*[=+\-@＝＋－＠])/;

/** An apostrophe in front makes a spreadsheet show the cell as text. */
function guardCell(text: string): string {
  return FORMULA.test(text) ? `'${text}` : text;
}

/** The text that a cell of `csvLine` held before it was made safe. */
export function unguardCell(cell: string): string {
  return cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell;
}

/** Semicolons and tabs are quoted too: some spreadsheets split on them. */
function quoted(cell: string): string {
  return /[",;\t\r\n]|^\s|\s$/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
}

/** One RFC 4180 row with its line end, in which no cell can run as a formula. */
export function csvLine(cells: readonly string[]): string {
  // A lone empty cell would be a blank line, which readers skip.
  return `${cells.map((cell) => quoted(guardCell(cell))).join(',') || '""'}\r\n`;
}

/** A whole file. The byte order mark is what makes Excel read it as UTF-8. */
export function csvText(rows: Iterable<readonly string[]>): string {
  return `\uFEFF${Array.from(rows, csvLine).join('')}`;
}
