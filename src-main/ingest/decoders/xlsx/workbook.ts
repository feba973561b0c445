import { posix } from 'node:path';
import type { FoundFile } from '../../files/file-set.ts';
import { LIMITS } from '../../limits.ts';
import { CellText, readXml } from './xml.ts';

/** What a number is shown as, and so what it means. */
export type Shown = 'number' | 'date' | 'time' | 'datetime';

export interface Workbook {
  readonly sheets: readonly { readonly name: string; readonly member: FoundFile }[];
  readonly strings: readonly string[];
  /** By style number. */
  readonly shown: readonly Shown[];
  /** Old Macs count days from 1904. */
  readonly isFrom1904: boolean;
}

function builtInFormat(id: number): string {
  if (id === 22) return 'ymd h';
  if ((id >= 18 && id <= 21) || (id >= 32 && id <= 35) || id === 45 || id === 47) return 'h';
  return (id >= 14 && id <= 17) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58) ? 'ymd' : '';
}

function shownBy(format: string): Shown {
  if (/\[[hms]+\]/i.test(format)) return 'number'; // A duration.
  const codes = format.replace(/"[^"]*"|\[[^\]]*\]|[\\_*]./g, '');
  const hasClock = /[hs]/i.test(codes);
  if (/[yd]/i.test(codes)) return hasClock ? 'datetime' : 'date';
  return hasClock ? 'time' : 'number';
}

async function stylesIn(member: FoundFile | undefined): Promise<Shown[]> {
  const formats = new Map<number, string>();
  const shown: Shown[] = [];
  let isInCellStyles = false;
  await readXml(member, {
    open(name, attribute) {
      const id = Number(attribute('numFmtId'));
      if (name === 'numFmt') formats.set(id, attribute('formatCode') ?? '');
      else if (name === 'cellXfs') isInCellStyles = true;
      else if (name === 'xf' && isInCellStyles)
        shown.push(shownBy(formats.get(id) ?? builtInFormat(id)));
    },
    close: (name) => (isInCellStyles &&= name !== 'cellXfs'),
  });
  return shown;
}

async function stringsIn(member: FoundFile | undefined): Promise<string[]> {
  if (member && member.size > LIMITS.wholeFileBytes)
    throw new Error(`its text is over ${LIMITS.wholeFileBytes / 2 ** 20} MiB`);
  const strings: string[] = [];
  const text = new CellText();
  await readXml(member, {
    open: (name) => text.open(name),
    text: (piece) => text.add(piece),
    close(name) {
      text.close(name);
      if (name === 'si') strings.push(text.take());
    },
  });
  return strings;
}

export async function workbookIn(members: readonly FoundFile[]): Promise<Workbook> {
  const byPath = new Map(members.map((member) => [member.path.toLowerCase(), member]));
  const related = new Map<string, { type: string; member: FoundFile | undefined }>();
  await readXml(byPath.get('xl/_rels/workbook.xml.rels'), {
    open(_, attribute) {
      const path = posix
        .resolve('/xl', attribute('Target') ?? '')
        .slice(1)
        .toLowerCase();
      related.set(attribute('Id') ?? '', {
        type: posix.basename(attribute('Type') ?? ''),
        member: byPath.get(path),
      });
    },
  });
  const sheets: Workbook['sheets'][number][] = [];
  let isFrom1904 = false;
  await readXml(byPath.get('xl/workbook.xml'), {
    open(element, attribute) {
      if (element === 'workbookPr')
        isFrom1904 ||= ['1', 'true'].includes(attribute('date1904') ?? '');
      if (element !== 'sheet') return;
      const name = attribute('name') || `Sheet${sheets.length + 1}`;
      const { member } = related.get(attribute('id') ?? '') ?? {};
      if (!member) throw new Error(`the sheet "${name}" is missing`);
      sheets.push({ name, member });
    },
  });
  if (sheets.length === 0) throw new Error('it has no sheets');
  const ofType = (wanted: string): FoundFile | undefined =>
    [...related.values()].find(({ type }) => type === wanted)?.member ??
    byPath.get(`xl/${wanted.toLowerCase()}.xml`);
  return {
    sheets,
    isFrom1904,
    strings: await stringsIn(ofType('sharedStrings')),
    shown: await stylesIn(ofType('styles')),
  };
}
