import { UNDATED } from '../../model/time.ts';
import type { Format, Source } from '../format.ts';
import { LIMITS } from '../limits.ts';
import { headOf } from '../text/lines.ts';

function isBinary(source: Source): boolean {
  return source.read(0, 8192).includes(0);
}

function contentOf(source: Source): { fields: Record<string, string>; caveats?: string[] } {
  if (isBinary(source))
    return { fields: {}, caveats: ['A binary file: it is kept, but not searched.'] };
  const fields = { text: headOf(source, LIMITS.recordBytes) };
  if (source.size <= LIMITS.recordBytes) return { fields };
  return { fields, caveats: [`Only the first ${LIMITS.recordBytes / 2 ** 20} MiB are searched.`] };
}

/** Any file that no other format reads is one citable, undated record. */
export const documentFormat: Format = {
  id: 'document',
  label: 'Document',
  recognises: () => true,
  *read(source) {
    yield {
      type: 'record',
      span: { start: 0, end: source.size },
      line: 1,
      time: UNDATED,
      trace: { id: source.path, kind: 'document' },
      ...contentOf(source),
    };
  },
};
