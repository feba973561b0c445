import { getHeapSpaceStatistics, getHeapStatistics } from 'node:v8';
import { Refusal } from './refusal.ts';

/** V8 collects its garbage well before this, and gives up soon after. */
const FULL = 0.75;
/** Young objects may all grow old in one collection, and then need room too. */
const FULL_WITH_YOUNG = 0.85;
/** The most of the heap's limit that is set aside for young objects. */
const YOUNG_BYTES = 192 * 2 ** 20;

export function outOfMemory(): Refusal {
  return new Refusal('out_of_memory', {
    message: 'This needs more memory than Knowable may use. Nothing was changed.',
    remedy:
      'Ask about less at a time, such as one run or an earlier cutoff. Or allow more, in MB: NODE_OPTIONS=--max-old-space-size=8192',
  });
}

/** Work that gathers records calls this as it goes, since a full heap ends the program unexplained. */
export function refuseIfOutOfMemory(): void {
  const { heap_size_limit: limit, used_heap_size: withYoung } = getHeapStatistics();
  const old = getHeapSpaceStatistics().filter(({ space_name }) => !space_name.startsWith('new_'));
  const used = old.reduce((sum, { space_used_size }) => sum + space_used_size, 0);
  const room = Math.max(limit - YOUNG_BYTES, limit / 4);
  if (used > FULL * room || withYoung > FULL_WITH_YOUNG * room) throw outOfMemory();
}
