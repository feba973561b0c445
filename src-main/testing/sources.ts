import type { Format, ReadContext, Source } from '../ingest/format.ts';
import { bytesInMemory, sha256Of } from '../model/bytes.ts';
import { withDeferred } from '../model/json/deferred.ts';

export function sourceOf(path: string, content: string | Uint8Array): Source {
  const bytes = Buffer.from(content);
  return { ...bytesInMemory(bytes), path, sha256: sha256Of(bytes), part: '' };
}

/** What a format makes of one source, with no case file. */
export function readWith(format: Format, source: Source, settings: ReadContext['settings'] = {}) {
  const items = [
    ...format.read(source, { settings, survey: (inspect) => inspect([source], () => undefined) }),
  ];
  return {
    records: items
      .filter((item) => item.type === 'record')
      .map((item) => ({
        ...item,
        ...withDeferred(item, () => source.read(item.span.start, item.span.end)),
      })),
    problems: items.filter((item) => item.type === 'problem'),
  };
}
