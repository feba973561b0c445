import type { ImportSettings } from '../model/import-settings.ts';
import { caseWith, type Files } from './cases.ts';

/** Imports files into a real case, and gives all of its records in file order. */
export async function imported(files: Files | string, settings: ImportSettings = {}) {
  const opened = await caseWith(files, settings);
  const { records } = await opened.call('records.list', {
    contract: { integrity: 'lenient' },
    limit: 100_000,
  });
  records.sort((a, b) => a.path.localeCompare(b.path) || a.span.start - b.span.start);
  const { problems } = opened.receipt;
  return {
    ...opened,
    records,
    problems,
    /** Each problem as `code@line`. */
    codes: problems.map(({ code, line }) => (line === null ? code : `${code}@${line}`)),
  };
}
