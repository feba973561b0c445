import { Refusal } from '../../model/refusal.ts';
import type { Source } from '../format.ts';
import { LIMITS } from '../limits.ts';

export function expandsTooFar(source: Source): Refusal {
  return new Refusal('archive_too_large', {
    message: `"${source.path}" expands over ${LIMITS.expansionRatio} times. Nothing was changed.`,
    remedy: 'If you trust it, unpack it yourself and import the result.',
  });
}
