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

desktop?.onBeforeQuit(writePending);
globalThis.document?.addEventListener('visibilitychange', () => {
  if (document.visibilityState === 'hidden') void writePending();
});
