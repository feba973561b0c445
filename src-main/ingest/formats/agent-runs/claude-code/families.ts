import { crc32 } from 'node:zlib';
import type { Source } from '../../../format.ts';
import { isTranscript } from './lines.ts';

/** Only an id's plain opening is taken, which reads the same however the rest is escaped. */
const SHARED_ID = /"(?:uuid|leafUuid|sessionId|session_id)"\s{0,16}:\s{0,16}"?([\w-]{0,64})/g;
const WINDOW_BYTES = 1024 * 1024;
/** Longer than any match. */
const OVERLAP_BYTES = 128;

/** Hashed, since a matched string keeps its whole window alive. */
function* idHashesIn(source: Source): Generator<number> {
  for (let start = 0; start < source.size; start += WINDOW_BYTES) {
    const text = source.read(start, start + WINDOW_BYTES + OVERLAP_BYTES).toString('latin1');
    for (const [, id = ''] of text.matchAll(SHARED_ID)) yield crc32(id);
  }
}

/**
 * For each transcript, those that share a line or a session with it, itself among them, in the
 * capture's order. Nothing is parsed: a false kinship costs time, and changes no result.
 */
export function familiesAmong(sources: readonly Source[]): Map<Source, readonly Source[]> {
  const families = new Map<Source, Source[]>();
  const firstHolders = new Map<number, Source>();
  const unite = (one: Source, other: Source): void => {
    const [a = [], b = []] = [families.get(one), families.get(other)];
    if (a === b) return;
    const [larger, smaller] = a.length >= b.length ? [a, b] : [b, a];
    for (const member of smaller) {
      larger.push(member);
      families.set(member, larger);
    }
  };
  for (const source of sources.values().filter(isTranscript)) {
    families.set(source, [source]);
    for (const id of idHashesIn(source)) {
      const holder = firstHolders.get(id);
      if (!holder) firstHolders.set(id, source);
      else if (holder !== source) unite(holder, source);
    }
  }
  const inOrder = Map.groupBy(families.keys(), (source) => families.get(source)).values();
  return new Map(inOrder.flatMap((family) => family.map((member) => [member, family] as const)));
}
