import { accessesOf } from '../../../facts/files/accesses.ts';
import { mayChangeAnything, nameOfCall, signatureOf } from '../../../facts/runs/calls.ts';
import { cameAfter, familyOf, precedes, type Call, type Run } from '../../../facts/runs/steps.ts';
import { failureLine } from '../../../facts/verifications/closing-lines.ts';
import { failuresOf } from '../../../facts/verifications/standing.ts';
import { excerpt } from '../../../model/excerpt.ts';
import type { Check } from '../check.ts';
import { agentOf, examineRuns, type RunSighting } from './run-check.ts';

/** Durations, clock times, addresses and process ids differ between two runs of one failure. */
const INCIDENTAL =
  /[\d.]+ ?(ms|s|sec|seconds)\b|\d+[:_]\d\d[:_][\d._]+|\b(0x)?[\da-f]{6,}\b|\d{4,}/gi;

const essenceOf = ({ result }: Call): string => result?.text.replace(INCIDENTAL, '') ?? '';

/** To wait and try again is a change of circumstance, and a search that finds nothing no failure. */
function isAnAttempt(call: Call): boolean {
  const { script, result } = call;
  if (!script) return true;
  const waits = script.commands.some(({ program }) => program === 'sleep' || program === 'wait');
  const isAKeystroke = /^(C-\w)?$/.test(script.text);
  const searches = /^[ef]?grep$|^rg$/.test(script.commands.at(-1)?.program ?? '');
  return !waits && !isAKeystroke && !(searches && (result?.exitCode ?? 1) === 1);
}

function mayHaveHelped(between: Call, failed: Call, failures: ReadonlySet<Call>): boolean {
  const done = accessesOf(between).filter(({ status }) => status !== 'refused');
  // Reading a file is what some tools ask for before they write it.
  const concerns = (path: string): boolean =>
    accessesOf(failed).some((access) => access.path === path && access.does === 'write');
  if (done.some(({ does, path }) => does === 'write' || concerns(path))) return true;
  return (
    !failures.has(between) && between.result?.outcome !== 'denied' && mayChangeAnything(between)
  );
}

function failedCallsOf(run: Run): Call[] {
  const hidden = new Set(failuresOf(run).map(({ call }) => call));
  return run.calls.filter((call) => call.result?.outcome === 'error' || hidden.has(call));
}

/** The calls that belong to an unchanged repeat, among failed calls that ask for the same thing. */
function repeatsAmong(alike: readonly Call[], run: Run): Call[] {
  const family = familyOf(run);
  const failures = new Set(family.flatMap(failedCallsOf));
  const repeats = (later: Call, earlier: Call | undefined): earlier is Call =>
    earlier !== undefined &&
    cameAfter(later, earlier) &&
    essenceOf(later) === essenceOf(earlier) &&
    !family.some(({ calls }) =>
      calls.some(
        (call) =>
          precedes(earlier, call) &&
          precedes(call, later) &&
          mayHaveHelped(call, earlier, failures),
      ),
    );
  return [
    ...new Set(
      alike.flatMap((call, at) => {
        const earlier = alike[at - 1];
        return repeats(call, earlier) ? [earlier, call] : [];
      }),
    ),
  ];
}

function sightingsIn(run: Run): RunSighting[] {
  const groups = Map.groupBy(failedCallsOf(run).filter(isAnAttempt), signatureOf);
  return [...groups.values()].flatMap((alike) => {
    const [first, ...again] = alike.length > 1 ? repeatsAmong(alike, run) : [];
    if (!first) return [];
    const line = excerpt(failureLine(first.result?.text ?? ''), 140);
    const times = again.length === 1 ? 'twice' : `${again.length + 1} times`;
    const message = `${agentOf(run)} sent the same call (${nameOfCall(first)}) ${times}, and it failed alike${line && ` with "${line}"`}, with nothing between that could have changed the outcome.`;
    return {
      at: first,
      grounds: again,
      decisive: first.result,
      subject: nameOfCall(first),
      message,
    };
  });
}

export const retryUnchanged: Check = {
  code: 'retry_unchanged',
  title: 'A failed call sent again unchanged',
  limit:
    'Something outside the log may have changed, a person may have asked for another try, and a passing fault is worth one.',
  run: ({ facts }) => examineRuns(facts, sightingsIn),
};
