import { buffer } from 'node:stream/consumers';
import yazl from 'yazl';

/** Text goes among the shared strings. Any other cell is given as its attributes and content. */
export type Cell = string | null | { readonly attributes?: string; readonly xml: string };

/** Style numbers, for a cell's `s` attribute. */
export const STYLE = { date: 1, dateTime: 2, time: 3 } as const;

const escaped = (text: string) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

/** A synthetic xlsx workbook. */
export async function workbookWith(sheets: Record<string, Cell[][]>, properties = '') {
  const strings: string[] = [];
  const cellXml = (cell: Cell, reference: string) => {
    if (cell === null) return '';
    if (typeof cell === 'string')
      return `<c r="${reference}" t="s"><v>${strings.push(cell) - 1}</v></c>`;
    return `<c r="${reference}" ${cell.attributes ?? ''}>${cell.xml}</c>`;
  };
  const rowXml = (cells: Cell[], index: number) =>
    `<row r="${index + 1}">${cells.map((cell, column) => cellXml(cell, `${String.fromCharCode(65 + column)}${index + 1}`)).join('')}</row>`;
  const zip = new yazl.ZipFile();
  const add = (path: string, xml: string) =>
    zip.addBuffer(Buffer.from(`<?xml version="1.0"?>\r\n${xml}`), `xl/${path}`);
  const names = Object.keys(sheets);
  Object.values(sheets).forEach((rows, n) =>
    add(
      `worksheets/${n}.xml`,
      `<worksheet><sheetData>${rows.map(rowXml).join('')}</sheetData></worksheet>`,
    ),
  );
  add(
    'workbook.xml',
    `<workbook><workbookPr ${properties}/><sheets>${names.map((name, n) => `<sheet name="${name}" r:id="r${n}"/>`).join('')}</sheets></workbook>`,
  );
  add(
    '_rels/workbook.xml.rels',
    `<Relationships>${names.map((_, n) => `<Relationship Id="r${n}" Target="worksheets/${n}.xml"/>`).join('')}</Relationships>`,
  );
  add(
    'sharedStrings.xml',
    `<sst>${strings.map((text) => `<si><t>${escaped(text)}</t></si>`).join('')}</sst>`,
  );
  add(
    'styles.xml',
    `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="yyyy\\-mm\\-dd hh:mm:ss.000"/></numFmts><cellXfs>${[0, 14, 164, 21].map((id) => `<xf numFmtId="${id}"/>`).join('')}</cellXfs></styleSheet>`,
  );
  zip.end();
  return buffer(zip.outputStream);
}
