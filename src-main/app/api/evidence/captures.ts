import { basename, resolve } from 'node:path';
import { z } from 'zod';
import { captureNamed, capturesOf, OwnSettings } from '../../../store/captures.ts';
import type { Journal } from '../../../store/journal.ts';
import { findEvidence } from '../../../ingest/files/find.ts';
import { historyImported } from '../../../ingest/git/history-entry.ts';
import { withHistory } from '../../../ingest/git/with-history.ts';
import { stageImport } from '../../../ingest/import-capture.ts';
import { Openings } from '../../../ingest/openings.ts';
import { Repeats } from '../../../ingest/repeats.ts';
import type { Staging } from '../../../ingest/staging.ts';
import { checkSettings } from '../../../ingest/check-settings.ts';
import { standingsOf } from '../../../integrity/standing.ts';
import { ImportSettings } from '../../../model/import-settings.ts';
import { Refusal } from '../../../model/refusal.ts';
import { receivePacks } from '../../../pack/receiving/receive.ts';
import { adoptClaims } from '../claims/adopt.ts';
import { command, query, type CommandContext } from '../method.ts';
import { takeCarrying } from '../../../casework/rereading/carry.ts';
import { receiptOf, type Receipt } from './receipt.ts';

type Writing = Pick<CommandContext, 'file' | 'job'>;

export const ProblemLimit = z.int().min(0).optional();

export function inStages<T>(
  { file, job }: Writing,
  work: (staging: Staging) => Promise<T>,
): Promise<T> {
  return file.writeInStages((staged) =>
    work({ file, job, staged, standingsOf, repeats: new Repeats(), openings: new Openings() }),
  );
}

function nameForCapture(journal: Journal, wanted: string | undefined, firstPath: string): string {
  const taken = new Set(capturesOf(journal).map(({ name }) => name));
  if (wanted !== undefined && taken.has(wanted)) {
    throw new Refusal('capture_exists', {
      message: `The case already has a capture called "${wanted}". Nothing was added.`,
      remedy: 'Give this one another name.',
    });
  }
  const base = wanted ?? (basename(resolve(firstPath)) || 'capture');
  let name = base;
  for (let copy = 2; taken.has(name); copy++) name = `${base}-${copy}`;
  return name;
}

const ImportRequest = z.strictObject({
  paths: z.array(z.string().min(1)).min(1),
  name: z.string().trim().min(1).optional(),
  settings: ImportSettings.default({}),
  own: OwnSettings.optional(),
  /** Also every version of the folder's files that its git repository holds. */
  git: z.boolean().optional(),
  problemLimit: ProblemLimit,
});

export async function importFiles(
  context: Writing,
  { paths, name: wanted, settings, own, git, problemLimit }: z.output<typeof ImportRequest>,
): Promise<Receipt> {
  const { file } = context;
  for (const each of [{ settings }, ...(own ?? [])]) checkSettings(each.settings);
  const found = await findEvidence(paths, file.path);
  try {
    const versioned = git ? await withHistory(found, paths, context.job) : undefined;
    const capture = await inStages(context, async (staging) => {
      const name = nameForCapture(file.journal, wanted, paths[0] ?? '');
      const publish = await stageImport(staging, versioned ?? found, { name, settings, own });
      // A live copy of a withdrawn record takes its place, and what was said of it.
      if (capturesOf(file.journal).some(({ withdrawal }) => withdrawal))
        takeCarrying(file, publish);
      else publish();
      const imported = captureNamed(file.journal, name);
      if (versioned)
        file.journal.append(historyImported, { capture: imported.id, ...versioned.history });
      adoptClaims(file, imported);
      receivePacks(file, imported, context.job);
      return imported;
    });
    return receiptOf(file, capture, problemLimit);
  } finally {
    found.close();
  }
}

export const captureMethods = {
  'capture.import': command(ImportRequest, importFiles),

  'capture.receipt': query(
    z.strictObject({ capture: z.string(), problemLimit: ProblemLimit }),
    ({ file }, input) =>
      receiptOf(file, captureNamed(file.journal, input.capture), input.problemLimit),
  ),
};
