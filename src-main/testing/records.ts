import { caseWith, type Files } from './cases.ts';

/** A case holding these files, and every record in it whatever its standing. */
export async function recordsOf(files: Files) {
  const opened = await caseWith(files);
  const { rows } = await opened.call('records.page', {
    placeholders: ['integrity_mismatch', 'unregistered'],
    hindsight: true,
    limit: 1000,
  });
  const records = rows.flatMap(({ record }) => record ?? []);
  const ofKind = (kind: string) => records.filter((record) => record.kind === kind);
  return { ...opened, records, ofKind, problems: opened.receipt.problems };
}
