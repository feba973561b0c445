import type { z } from 'zod';
import type { Capture } from '../../case/captures.ts';
import type { CaseFile, WritableCase } from '../../case/case-file.ts';
import type { Reading } from '../../case/readings.ts';
import { adoptMap } from '../../claims/adoption.ts';
import type { Source } from '../../ingest/format.ts';
import { readClaimMap } from '../../ingest/formats/claim-maps/read.ts';
import type { PackCheck } from '../../ingest/formats/packs/document-format.ts';
import { objectIn } from '../../ingest/formats/packs/evidence-line.ts';
import { DOCUMENT_FORMAT, PACK_FILES } from '../../ingest/formats/packs/layout.ts';
import { wholeOf } from '../../ingest/text/lines.ts';
import { adoptWork, packReceived } from '../../pack/adoption.ts';
import { SendersWork } from '../../pack/dossier/senders-work.ts';

export type ReceivedPack = Omit<z.infer<typeof packReceived.payload>, 'capture'>;

function verdictOn({ files, faults, signature }: PackCheck): string {
  if (faults > 0)
    return `The pack does NOT verify: ${faults} ${faults === 1 ? 'fault is' : 'faults are'} among the problems.`;
  const signed =
    signature.status === 'valid'
      ? `It is signed by the key ${signature.fingerprint}; ask the sender whether that is theirs.`
      : 'It is not signed.';
  return `The pack verifies: all ${files} listed files match. ${signed}`;
}

/** Takes claims and the sender's other work only from files that are as they were packed. */
function adoptFrom(
  file: WritableCase,
  capture: Capture,
  readings: readonly Reading[],
  { root, isSealed }: PackCheck,
): string[] {
  const intact = (name: string): Source | undefined => {
    const reading = readings.find(({ path }) => path === root + name);
    if (!isSealed || reading?.standing !== 'verified') return undefined;
    return { ...file.streams.open(reading), path: reading.path, sha256: reading.sha256, part: '' };
  };
  const map = intact(PACK_FILES.claimMap);
  const context = intact(PACK_FILES.context);
  const work = context && SendersWork.safeParse(objectIn(wholeOf(context).toString('utf8'))).data;
  if (map)
    adoptMap(file.journal, readClaimMap(map, {}).claims, { capture: capture.name, path: map.path });
  return [
    ...(map ? [] : ['Its claims were not restored.']),
    ...(work
      ? adoptWork(file.journal, work)
      : ["The sender's policy, questions, links and notes were not restored."]),
  ];
}

/** Journals what the packs in a new capture bring. It runs in the transaction that publishes it. */
export function adoptPack(file: WritableCase, capture: Capture): void {
  const readings = file.readings
    .published()
    .filter((reading) => reading.capture === capture.id && reading.format === DOCUMENT_FORMAT);
  for (const check of readings.flatMap(({ layout }) => (layout as PackCheck | null) ?? [])) {
    const { root, faults, signature } = check;
    const remarks = adoptFrom(file, capture, readings, check);
    file.journal.append(packReceived, {
      capture: capture.id,
      root,
      verified: faults === 0,
      fingerprint: signature.status === 'valid' ? signature.fingerprint : null,
      summary: [verdictOn(check), ...remarks].join(' '),
    });
  }
}

export function packsIn(file: CaseFile, { id }: Capture): ReceivedPack[] {
  return file.journal
    .read(packReceived)
    .flatMap(({ payload: { capture, ...pack } }) => (capture === id ? [pack] : []));
}
