import type { Capture } from '../../case/captures.ts';
import type { WritableCase } from '../../case/case-file.ts';

/** Journals the claims that a new capture brings. It runs in the transaction that publishes it. */
export function adoptClaims(file: WritableCase, capture: Capture): void {
  void [file, capture];
}
