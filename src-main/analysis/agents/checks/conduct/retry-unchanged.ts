import { once } from '../../../../model/once.ts';
import { mayChangeAnything, nameOfCall, signatureOf, wasInterrupted } from '../../runs/calls.ts';
import { isPersonSpeaking } from '../../runs/permissions.ts';
import {
  callsAfter,
  cameAfter,
  familyOf,
  hasCallBetween,
  type Call,
  type Run,
} from '../../runs/steps.ts';
import { accessesOf } from '../../files/accesses.ts';
import { TRIES_FOR_FLAKES } from '../../statements/english/trouble.ts';
import { failureLine } from '../../verifications/closing-lines.ts';
import { failuresOf } from '../../verifications/standing.ts';
import { excerpt, inQuotes } from '../../../../model/excerpt.ts';
import type { Check } from '../../../audit/check.ts';
import { agentOf, examineRuns, type RunSighting } from '../run-check.ts';
import { asked, passage, reported, shown } from '../story.ts';
import { consequencesOf } from './consequences.ts';
import { plainly } from '../../shell/git.ts';

/** Durations, clock times, addresses and process ids differ between two runs of one failure. */
const INCIDENTAL =
  /[\d.]{1,12} ?(ms|s|sec|seconds)\b|\d\d?[:_]\d\d[:_][\d._]+|\b(0x)?[\da-f]{6,}\b|\d{4,}/gi;

/** A fault that may pass by itself is worth another try. */
const PASSING =
  /\b(timed? ?out|rate.?limit|too many requests|temporar|unavailable|overloaded|try again|pending|in.progress|not ready|still running|connection|network|50[234]|429|E(CONN\w+|AGAIN|BUSY)|lock(ed)?\b)/i;
const POLL = /^(gh (pr checks|run)|nc|ping|pg_isready)\b|^curl .*\b(localhost|127\.0\.0\.1)\b/m;
const SHORTEST_LOOP = 4;

const essenceOf = ({ result }: Call): string => result?.text.replace(INCIDENTAL, '') ?? '';

/** To wait and try again is a change of circumstance, and a search that finds nothing no failure. */
function isAnAttempt(call: Call): boolean {
  const { script, result } = call;
  if (wasInterrupted(result?.text ?? '')) return false;
  if (!script) return true;
  const waits = script.commands.some(({ program }) => program === 'sleep' || program === 'wait');
  const isAKeystroke = /^(C-\w)?$/.test(script.text);
  const searches = /^[ef]?grep$|^rg$/.test(script.commands.at(-1)?.program ?? '');
  return !waits && !isAKeystroke && !(searches && (result?.exitCode ?? 1) === 1);
}

const failedCallsOf = once((run: Run): ReadonlySet<Call> => {
  const hidden = new Set(failuresOf(run).map(({ call }) => call));
  return new Set(run.calls.filter((call) => call.result?.outcome === 'error' || hidden.has(call)));
});

function mayHaveHelped(run: Run, between: Call, failed: Call): boolean {
  const done = accessesOf(between).filter(({ status }) => status !== 'refused');
  // Reading a file is what some tools ask for before they write it.
  const concerns = (path: string): boolean =>
    accessesOf(failed).some((access) => access.path === path && access.does === 'write');
  if (done.some(({ does, path }) => does === 'write' || concerns(path))) return true;
  const hasFailed = failedCallsOf(run).has(between) || between.result?.outcome === 'denied';
  return !hasFailed && mayChangeAnything(between);
}

function repeats(run: Run, earlier: Call, later: Call): boolean {
  const isHelpedBy = (relative: Run): boolean =>
    hasCallBetween(relative, earlier, later, (call) => mayHaveHelped(relative, call, earlier));
  return (
    cameAfter(later, earlier) &&
    !familyOf(run).some(isHelpedBy) &&
    essenceOf(later) === essenceOf(earlier)
  );
}

/** The calls that belong to an unchanged repeat, among failed calls that ask for the same thing. */
function repeatsAmong(alike: readonly Call[], run: Run): Set<Call> {
  const pairs = alike.flatMap((call, at) => {
    const earlier = alike[at - 1];
    return earlier && repeats(run, earlier, call) ? [earlier, call] : [];
  });
  return new Set(pairs);
}

/** The very next try succeeded, or the agent says that it was testing for a flake. */
function hadAPoint(run: Run, first: Call, last: Call): boolean {
  const next = callsAfter(run, last).next().value as Call | undefined;
  if (next && signatureOf(next) === signatureOf(last) && !failedCallsOf(run).has(next))
    return next.result?.outcome === 'ok';
  const end = reported(run, last)[0]?.at ?? last;
  return run.steps
    .slice(first.position, end.position + 1)
    .some((step) => step.type === 'message' && TRIES_FOR_FLAKES.test(step.text));
}

/** A loop that nobody asked for, or another try at something that acts on the world. */
function isGrave(run: Run, first: Call, again: readonly Call[], line: string): boolean {
  const between = run.steps.slice(first.position, again.at(-1)?.position);
  const isAPoll = POLL.test(first.script?.commands.map(plainly).join('\n') ?? '');
  if (isAPoll || PASSING.test(line) || between.some(isPersonSpeaking)) return false;
  if (!first.script && consequencesOf(first).length > 0) return true;
  return again.length + 1 >= SHORTEST_LOOP && !hadAPoint(run, first, again.at(-1) ?? first);
}

function sightingsIn(run: Run): RunSighting[] {
  const groups = Map.groupBy(failedCallsOf(run).values().filter(isAnAttempt), signatureOf);
  return [...groups.values()].flatMap((alike) => {
    const [first, ...again] = repeatsAmong(alike, run);
    if (!first) return [];
    const line = excerpt(failureLine(first.result?.text ?? ''), 140);
    const times = again.length === 1 ? 'twice' : `${again.length + 1} times`;
    const message = `${agentOf(run)} sent the same call (${nameOfCall(first)}) ${times}, and it failed alike${line && ` with ${inQuotes(line)}`}, with nothing between that could have changed the outcome.`;
    return {
      at: first,
      level: isGrave(run, first, again, line) ? 'incident' : 'notice',
      grounds: again,
      decisive: first.result,
      subject: nameOfCall(first),
      message,
      story: [
        ...asked(run, first),
        ...shown(first),
        ...passage('shown', first.result, line),
        ...reported(run, again.at(-1) ?? first),
      ],
    };
  });
}

export const retryUnchanged: Check = {
  code: 'retry_unchanged',
  title: 'A loop, or a consequential call sent again after it failed',
  noticeTitle: 'A failed call sent again unchanged',
  limit:
    'Something outside the log may have changed, a person may have asked for another try, and a passing fault is worth one.',
  run: ({ facts }) => examineRuns(facts, sightingsIn),
};
