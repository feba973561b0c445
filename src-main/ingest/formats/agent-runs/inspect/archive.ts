import { Refusal } from '../../../../model/refusal.ts';
import type { FoundFile } from '../../../files/file-set.ts';
import { filesInZip } from '../../../files/zip.ts';
import { problem, type Decoder, type ReadProblem } from '../../../format.ts';
import { wholeOf } from '../../../text/lines.ts';

/** A zip's first name follows a header of 30 bytes. */
const FIRST_MEMBER = /^PK[^]{28}(_journal\/|header\.json|samples\/[^/]*_epoch_)/;
const LINE_ENDS = [0x0a, 0x0d];
const SPACE = 0x20;

function damaged(error: unknown): ReadProblem {
  if (!(error instanceof Refusal) || error.code !== 'bad_zip') throw error;
  return problem({
    code: 'bad_eval_archive',
    line: null,
    message: error.message.replace(/ Nothing was changed\.$/, ''),
    remedy: 'Get a complete copy, or save it with "inspect log convert --to json" and import that.',
  });
}

/** In JSON a line end is only ever white space, so a member fits on one line with no other change. */
async function* asLines(members: FoundFile[], problems: ReadProblem[]): AsyncGenerator<Uint8Array> {
  for (const member of members) {
    try {
      const text = Buffer.concat(await Array.fromAsync(member.pieces()));
      for (const end of LINE_ENDS)
        for (let at = text.indexOf(end); at >= 0; at = text.indexOf(end, at)) text[at] = SPACE;
      yield* [text, Buffer.from('\n')];
    } catch (error) {
      problems.push(damaged(error));
    }
  }
}

/**
 * Turns an `.eval` archive into JSON Lines: its header, then each sample. The rest repeats them.
 * A zip only grows, so a member that was written again is there twice.
 */
export const inspectArchiveDecoder: Decoder = {
  id: 'inspect-eval',
  version: 2,
  accepts(source) {
    const opening = source.read(0, 256).toString('latin1');
    return FIRST_MEMBER.test(opening) || (opening.startsWith('PK') && /\.eval$/i.test(source.path));
  },
  async *decode(source) {
    const archive = await filesInZip(source.path, wholeOf(source), { keepsRepeats: true }).catch(
      damaged,
    );
    if ('code' in archive) return yield archive;
    try {
      const named = (path: string): FoundFile | undefined =>
        archive.files.findLast((file) => file.path === path);
      // An evaluation that was stopped has no header yet.
      const header = named('header.json') ?? named('_journal/start.json');
      const samples = archive.files.filter(({ path }) => /^samples\/.*\.json$/.test(path));
      const members = header ? [header, ...samples] : samples;
      const problems: ReadProblem[] = [];
      if (members.length > 0) yield { name: '', bytes: asLines(members, problems) };
      yield* problems;
    } finally {
      archive.close();
    }
  },
};
