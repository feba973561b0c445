import { createHash, type Hash } from 'node:crypto';
import type { Cause, ManifestReport, Verdict } from './verdicts.ts';

type Pieces = AsyncIterable<Buffer> | Iterable<Buffer>;

/** In latin1 one character is one byte, so text can be edited without being decoded. */
const BOM = '\xEF\xBB\xBF';
const LINE_END = /\r\n?|\n/g;
const FINAL_LINE_END = /(\r\n?|\n)$/;

/** The file as it would be with other line endings, or with its BOM added or taken off. */
interface Variant {
  readonly hash: Hash;
  readonly causes: readonly Cause[];
  readonly lineEnd: string | undefined;
}

function variantsOf(algorithm: string, hasBom: boolean): Variant[] {
  return [undefined, '\n', '\r\n'].flatMap((lineEnd) =>
    [hasBom, !hasBom].map((withBom) => ({
      hash: createHash(algorithm).update(withBom ? BOM : '', 'latin1'),
      causes: [
        ...(lineEnd ? (['line_endings'] as const) : []),
        ...(withBom === hasBom ? [] : (['bom'] as const)),
      ],
      lineEnd,
    })),
  );
}

const converted = (text: string, { lineEnd }: Variant): string =>
  lineEnd ? text.replace(LINE_END, lineEnd) : text;

/** The ways to finish a variant whose last line end, `ending`, was held back. */
function endingsOf(variant: Variant, ending: string): { causes: Cause[]; digest: string }[] {
  const own = converted(ending, variant);
  const added = variant.lineEnd ? [variant.lineEnd] : ['\n', '\r\n'];
  return [own, '', ...added.map((lineEnd) => own + lineEnd)].map((end) => ({
    causes: [...variant.causes, ...(end === own ? [] : (['final_newline'] as const))],
    digest: variant.hash.copy().update(end, 'latin1').digest('hex'),
  }));
}

/** The fewest changes that give `expected`, proved by hashing the file so changed. One pass. */
async function causesOf(pieces: Pieces, algorithm: string, expected: string): Promise<Cause[]> {
  let variants: Variant[] | undefined;
  let held = '';
  const start = (): Variant[] => {
    const hasBom = held.startsWith(BOM);
    if (hasBom) held = held.slice(BOM.length);
    return variantsOf(algorithm, hasBom);
  };
  const feed = (all: readonly Variant[]): void => {
    const ending = FINAL_LINE_END.exec(held.slice(-2))?.[0] ?? '';
    const body = held.slice(0, held.length - ending.length);
    for (const variant of all) variant.hash.update(converted(body, variant), 'latin1');
    held = ending;
  };
  for await (const piece of pieces) {
    if (piece.includes(0)) return []; // Not text, so no editor re-saved it.
    held += piece.toString('latin1');
    if (variants || held.length >= BOM.length) feed((variants ??= start()));
  }
  feed((variants ??= start()));
  const [simplest] = variants
    .flatMap((variant) => endingsOf(variant, held))
    .filter(({ digest }) => digest === expected)
    .sort((a, b) => a.causes.length - b.causes.length);
  return simplest?.causes ?? [];
}

/** Adds to each mismatch its causes, where they can be proved. It stays a mismatch. */
export async function explained(
  report: ManifestReport,
  piecesOf: (path: string) => Pieces,
): Promise<ManifestReport> {
  const entries: Verdict[] = [];
  for (const entry of report.entries) {
    const { path, algorithm, expected, found } = entry;
    const causes =
      algorithm && expected && found ? await causesOf(piecesOf(path), algorithm, expected) : [];
    entries.push(causes[0] ? { ...entry, cause: causes[0], causes } : entry);
  }
  return { ...report, entries };
}
