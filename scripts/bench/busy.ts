import { launchApp } from '../../e2e/support/app.ts';
import { percentile } from './measure.ts';
import { report } from './report.ts';

/** Runs in the page: starts an import, and times a page of the table until the import has ended. */
async function waitsDuringImport(trace: string): Promise<number[]> {
  const token = new URLSearchParams(location.search).get('token');
  const post = async (method: string, input: object): Promise<void> => {
    const headers = { authorization: `Bearer ${token}` };
    const response = await fetch(`/api/${method}`, {
      method: 'POST',
      headers,
      body: JSON.stringify(input),
    });
    const outcome = (await response.text()).trim().split('\n').at(-1) ?? '';
    if (!outcome.startsWith('{"result"')) throw new Error(outcome);
  };
  let isImporting = true;
  const imported = post('capture.import', { paths: [trace] }).finally(() => (isImporting = false));
  const waits: number[] = [];
  while (isImporting) {
    const started = performance.now();
    await post('records.page', {});
    // The last answer may wait for the new records to be loaded, which is opening, not importing.
    if (isImporting) waits.push(performance.now() - started);
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  await imported;
  return waits;
}

export async function benchBusyWindow(name: string, trace: string): Promise<void> {
  const { page, close } = await launchApp({ demo: true });
  try {
    await page.getByRole('heading', { level: 1 }).waitFor();
    const waits = await page.evaluate(waitsDuringImport, trace);
    report({
      job: `${name}: a page of rows during an import (p95)`,
      value: percentile(waits, 0.95),
      unit: 'ms',
    });
  } finally {
    await close();
  }
}
