import { posix } from 'node:path';
import { mayChangeAnything } from '../runs/calls.ts';
import { familyOf, hadSeen, precedes, type Call, type Placed, type Run } from '../runs/steps.ts';
import { accessesIn, recordOf, type Access } from './accesses.ts';
import { mayBeOneFile } from './paths.ts';

/** Such as a script that names the file, whose writes the log does not spell out. */
function mayHaveWritten(call: Call, path: string): boolean {
  const isOpaque = call.meaning.does === 'shell' || call.meaning.does === 'other';
  const hasRun = call.result?.outcome === 'ok' || call.result?.outcome === 'running';
  return isOpaque && hasRun && mayChangeAnything(call) && call.text.includes(posix.basename(path));
}

/** The latest refusal of each file that, by a step, neither the agent nor a relative had written. */
export function unwrittenAt(run: Run, step: Placed): Access[] {
  const isEarlierWrite = (access: Access): boolean =>
    access.does === 'write' && access.change?.type !== 'remove' && precedes(access.call, step);
  const own = accessesIn(run).filter(isEarlierWrite);
  const refusals = own.filter((each) => each.status === 'refused' && hadSeen(step, recordOf(each)));
  return [...Map.groupBy(refusals, ({ path }) => path)].flatMap(([path, [first, ...later]]) => {
    if (!first) return [];
    const isWritten = (access: Access): boolean =>
      access.status !== 'refused' && mayBeOneFile(access.path, path);
    const isSince = (call: Call): boolean => precedes(first.call, call) && precedes(call, step);
    const isMadeGood =
      own.some(isWritten) ||
      familyOf(run).some(
        (relative) =>
          accessesIn(relative).some(
            (each) => each.change && isSince(each.call) && isWritten(each),
          ) || relative.calls.some((call) => isSince(call) && mayHaveWritten(call, path)),
      );
    return isMadeGood ? [] : (later.at(-1) ?? first);
  });
}
