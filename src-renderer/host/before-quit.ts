import { desktop } from './desktop.ts';

const hooks = new Set<() => unknown>();

/**
 * `write` runs before the window closes or turns to another case, and in a browser whenever the
 * tab is hidden, which is the last moment that a page can rely on. Returns a function that stops it.
 */
export function beforeQuit(write: () => unknown): () => void {
  hooks.add(write);
  return () => hooks.delete(write);
}

export async function writePending(): Promise<void> {
  await Promise.allSettled([...hooks].map(async (write) => write()));
}

/** `settle` may ask about work that is under way, and resolves to false to keep the window open. */
export function guardQuit(isBusy: () => boolean, settle: () => Promise<boolean>): void {
  desktop?.onBeforeQuit(async (holdOn) => {
    if (isBusy()) holdOn();
    if (!(await settle())) return false;
    await writePending();
    return true;
  });
  // A browser asks in words of its own.
  addEventListener('beforeunload', (event) => !desktop && isBusy() && event.preventDefault());
}

globalThis.document?.addEventListener('visibilitychange', () => {
  if (document.visibilityState === 'hidden') void writePending();
});
