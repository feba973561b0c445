import type { Page } from '@playwright/test';

/** One request of the window, and when the frame after its answer had been painted. */
interface Exchange {
  readonly method: string;
  paintedAt?: number;
}

interface Stopwatch {
  startedAt: number;
  exchanges: Exchange[];
}

declare global {
  var stopwatch: Stopwatch;
}

/** Runs in the page, so that no time of the browser's driver is counted. */
function install(): void {
  globalThis.stopwatch = { startedAt: 0, exchanges: [] };
  const restart = ({ timeStamp }: Event): void =>
    void (globalThis.stopwatch = { startedAt: timeStamp, exchanges: [] });
  addEventListener('keydown', restart, true);
  const send = fetch;
  globalThis.fetch = async (url, options) => {
    const exchange: Exchange = { method: String(url).replace(/^\/api\/|\?.*/g, '') };
    stopwatch.exchanges.push(exchange);
    const response = await send(url, options);
    const afterPaint = (): void =>
      void requestAnimationFrame(() => setTimeout(() => (exchange.paintedAt = performance.now())));
    response
      .clone()
      .text()
      .then(afterPaint, () => undefined);
    return response;
  };
}

export async function attachStopwatch(page: Page): Promise<void> {
  await page.addInitScript(install);
  await page.reload();
  await untilQuiet(page);
}

const QUIET_MS = 700;
const PATIENCE_MS = 120_000;

/** Waits until the page has asked for nothing more for a moment. */
export async function untilQuiet(page: Page): Promise<Stopwatch> {
  const deadline = Date.now() + PATIENCE_MS;
  for (let earlier = ''; Date.now() < deadline;) {
    await page.waitForTimeout(QUIET_MS);
    const now = await page.evaluate(() => stopwatch);
    const isBusy = await page.evaluate(() => document.querySelector('[aria-busy="true"]') !== null);
    const isAnswered = now.exchanges.at(-1)?.paintedAt !== undefined || now.exchanges.length === 0;
    if (JSON.stringify(now) === earlier && isAnswered && !isBusy) return now;
    earlier = JSON.stringify(now);
  }
  throw new Error('The window did not come to rest.');
}

/** Milliseconds from the last key press until the first answer of each method was painted. */
export async function untilPainted(page: Page, methods: readonly string[]): Promise<number> {
  const painted = await page.waitForFunction(
    (wanted) => {
      const times = wanted.map(
        (method) => stopwatch.exchanges.find((each) => each.method === method)?.paintedAt ?? NaN,
      );
      return Math.max(...times) - stopwatch.startedAt;
    },
    methods,
    { polling: 150 },
  );
  return painted.jsonValue();
}

/** Milliseconds from the last key press to the first painted rows, and to the full count. */
export async function untilCounted(page: Page): Promise<{ first: number; all: number }> {
  const { startedAt, exchanges } = await untilQuiet(page);
  const times = exchanges.flatMap(({ method, paintedAt }) =>
    method === 'records.page' && paintedAt ? [paintedAt - startedAt] : [],
  );
  if (times.length === 0) throw new Error('The window asked for no rows.');
  return { first: Math.min(...times), all: Math.max(...times) };
}
