import { getHeapSpaceStatistics, setFlagsFromString } from 'node:v8';

const MEGABYTE = 2 ** 20;
/** Each of its two halves would grow to 64 MB, which gains an import a tenth. */
const YOUNG_MEGABYTES = 16;
/** Asking for the memory in use takes longer than the work on a small file. */
const WATCH_INTERVAL_MS = 50;

/** Once V8 runs, the heap's limits cannot be set. Its growth can still be stopped when it gets there. */
const limitsToReach = new Map<string, () => boolean>();
let watchedAt = 0;

function isYoungFull(): boolean {
  const young = getHeapSpaceStatistics().find(({ space_name }) => space_name === 'new_space');
  const half = young ? young.space_used_size + young.space_available_size : 0;
  return half >= 0.9 * YOUNG_MEGABYTES * MEGABYTE;
}

/**
 * Left to itself, V8 lets the garbage of a long stream take more room than all that is live. Beyond
 * `roomyMegabytes`, memory is worth more than the time that full collections take.
 */
export function tuneForLongWork(roomyMegabytes: number): void {
  setFlagsFromString('--heap-growing-percent=100');
  // A run's objects outlive a few collections, which V8 takes to mean that all their like will last.
  setFlagsFromString('--no-allocation-site-pretenuring');
  // For the threads that start later, which would otherwise stay tiny once growth is stopped.
  setFlagsFromString(`--min-semi-space-size=${YOUNG_MEGABYTES}`);
  // Most of the code is warm and not hot, and optimising it takes a core from the work.
  setFlagsFromString('--invocation-count-for-turbofan=30000');
  limitsToReach
    .set('--semi-space-growth-factor=1', isYoungFull)
    .set('--heap-growing-percent=30', () => process.memoryUsage.rss() > roomyMegabytes * MEGABYTE);
}

export function watchHeap(): void {
  if (performance.now() - watchedAt < WATCH_INTERVAL_MS) return;
  watchedAt = performance.now();
  for (const [flag, isReached] of limitsToReach)
    if (isReached() && limitsToReach.delete(flag)) setFlagsFromString(flag);
}
