import { basename, resolve } from 'node:path';
import { z } from 'zod';
import {
  captureNamed,
  capturesOf,
  indexRebuilt,
  settingsChanged,
  withSettings,
} from '../../case/captures.ts';
import type { Journal } from '../../case/journal.ts';
import { findEvidence } from '../../ingest/files/find.ts';
import { importCapture, rereadCapture } from '../../ingest/import-capture.ts';
import type { Indexed, Staging } from '../../ingest/index-capture.ts';
import { checkSettings } from '../../ingest/check-settings.ts';
import { standingsOf } from '../../integrity/standing.ts';
import { ImportSettings } from '../../model/import-settings.ts';
import { Refusal } from '../../model/refusal.ts';
import { adoptClaims } from '../claims/adopt.ts';
import { command, query, type CommandContext } from '../method.ts';
import { adoptPack } from '../pack/adopt.ts';
import { receiptOf, type Receipt } from './receipt.ts';

type Writing = Pick<CommandContext, 'file' | 'job'>;

const ProblemLimit = z.int().min(0).optional();

function inStages<T>({ file, job }: Writing, work: (staging: Staging) => Promise<T>): Promise<T> {
  return file.writeInStages((staged) => work({ file, job, staged, standingsOf }));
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
  problemLimit: ProblemLimit,
});

export async function importFiles(
  context: Writing,
  { paths, name: wanted, settings, problemLimit }: z.output<typeof ImportRequest>,
): Promise<Receipt> {
  const { file } = context;
  checkSettings(settings);
  const found = await findEvidence(paths, file.path);
  try {
    const capture = await inStages(context, async (staging) => {
      const name = nameForCapture(file.journal, wanted, paths[0] ?? '');
      await importCapture(staging, found, name, settings);
      const imported = captureNamed(file.journal, name);
      adoptClaims(file, imported);
      adoptPack(file, imported);
      return imported;
    });
    return receiptOf(file, capture, problemLimit);
  } finally {
    found.close();
  }
}

export const captureMethods = {
  'capture.import': command(ImportRequest, importFiles),

  /** Reads one file, or the whole capture, again under other settings. No original is needed. */
  'capture.changeSettings': command(
    z.strictObject({
      capture: z.string(),
      path: z.string().optional(),
      settings: ImportSettings,
      problemLimit: ProblemLimit,
    }),
    async (context, { capture: name, path, settings, problemLimit }) => {
      const { file } = context;
      checkSettings(settings);
      const capture = withSettings(captureNamed(file.journal, name), settings, path);
      if (path !== undefined && !capture.files.some((captured) => captured.path === path)) {
        throw new Refusal('unknown_source', {
          message: `The capture "${name}" has no file "${path}".`,
          remedy: 'Give the path as "knowable sources" lists it.',
        });
      }
      await inStages(context, async (staging) => {
        const { readings, read } = await rereadCapture(staging, capture);
        file.readings.publish(capture.id, readings);
        file.journal.append(settingsChanged, { capture: capture.id, path, settings, read });
        adoptClaims(file, capture);
      });
      return receiptOf(file, capture, problemLimit);
    },
  ),

  /** Computes the whole index again from the stored bytes and the journal. */
  'case.rebuild': command(z.strictObject({}), (context) =>
    inStages(context, async (staging) => {
      const { journal, readings } = context.file;
      const rebuilt = new Map<number, Indexed>();
      for (const capture of capturesOf(journal))
        rebuilt.set(capture.id, await rereadCapture(staging, capture));
      readings.unpublishAll();
      for (const [capture, indexed] of rebuilt) readings.publish(capture, indexed.readings);
      const captures = Array.from(rebuilt, ([capture, { read }]) => ({ capture, read }));
      journal.append(indexRebuilt, { captures });
      return { captures: rebuilt.size };
    }),
  ),

  'capture.receipt': query(
    z.strictObject({ capture: z.string(), problemLimit: ProblemLimit }),
    ({ file }, input) =>
      receiptOf(file, captureNamed(file.journal, input.capture), input.problemLimit),
  ),
};
