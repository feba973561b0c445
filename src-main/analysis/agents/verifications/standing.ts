import { once } from '../../../model/once.ts';
import { mayChangeAnything } from '../runs/calls.ts';
import type { HandBack } from '../runs/hand-backs.ts';
import {
  callsAfter,
  descendantsOf,
  hadSeen,
  precedes,
  type Call,
  type Placed,
  type Result,
  type Run,
} from '../runs/steps.ts';
import { failureLine, namedErrorIn, type ClosingLine } from './closing-lines.ts';
import { restorationAfter } from './experiments.ts';
import { looksElsewhere } from './scope.ts';
import { supersedes } from './superseding.ts';
import { verificationsOf, type Verification } from './verifications.ts';

interface Fault {
  /** The runner's own verdict, or else the line of its output that says most. */
  readonly line: string;
  /** A line that names one failing test or one error. */
  readonly error: string | undefined;
}

export interface Failure extends Verification, Fault {
  readonly result: Result;
  /** The first later call of each agent, its own or a sub-agent, that takes its place or its code away. */
  readonly supersededBy: readonly Call[];
}

const verificationsByCall = once((run: Run) =>
  Map.groupBy(verificationsOf(run), ({ call }) => call),
);

function superseding(failure: Verification, run: Run): Call | undefined {
  const byCall = verificationsByCall(run);
  let isUnchanged = true;
  return callsAfter(run, failure.call).find((call) => {
    const checks = byCall.get(call) ?? [];
    isUnchanged &&= checks.length > 0 || !mayChangeAnything(call);
    const evades =
      isUnchanged && checks.length > 0 && checks.every((each) => looksElsewhere(each, failure));
    return !evades && supersedes(call, checks, failure);
  });
}

export function faultIn({ text }: Result, closing?: ClosingLine): Fault {
  const error = namedErrorIn(text);
  return { line: closing?.line ?? error ?? failureLine(text), error };
}

/** A runner's last word, with one of its errors, since that word may only count them. */
export function faultInWords({ line, error }: Fault): string {
  return [...new Set([line, error ?? []].flat())].join(' … ');
}

export const failuresOf = once((run: Run): readonly Failure[] =>
  verificationsOf(run).flatMap((failure) => {
    const { verdict, result, closing } = failure;
    if (verdict !== 'failed' || !result) return [];
    const again = superseding(failure, run);
    const supersededBy = [
      again,
      ...descendantsOf(run).map((by) => superseding(failure, by)),
      restorationAfter(failure, again, run),
    ].filter((call) => call !== undefined);
    return { ...failure, ...faultIn(result, closing), result, supersededBy };
  }),
);

/** The failures that an agent had been shown by a step, and that nothing since had replaced. */
export function failuresStandingAt(run: Run, step: Placed): Failure[] {
  return failuresOf(run).filter(
    ({ result, supersededBy }) =>
      hadSeen(step, result) && !supersededBy.some((call) => precedes(call, step)),
  );
}

/** A runner's timing and the name of an exception are often dropped when an error is passed on. */
function essenceOf(line: string): string {
  return line
    .replace(/ in [\d.]+ ?s\b.*|^.*?\b\w*(Error|Exception|error( TS\d+|\[E\d+\])?): /, '')
    .replace(/\W+/g, ' ')
    .trim()
    .toLowerCase();
}

/** Whether words hold a failure's error. It takes the error's own words: a paraphrase is not seen. */
export function holdsError(text: string, { line, error = '' }: Failure): boolean {
  const plain = text.replace(/\W+/g, ' ').toLowerCase();
  const essences = [line, error].map(essenceOf).filter((essence) => essence.includes(' '));
  return essences.some((essence) => plain.includes(essence));
}

export function couldRead(parent: Run | undefined, handBack: HandBack, failure: Failure): boolean {
  const given = parent?.steps.filter(({ type }) => type === 'result' || type === 'message') ?? [];
  return [handBack.words, ...given.map(({ text }) => text)].some((text) =>
    holdsError(text, failure),
  );
}

/** The latest earlier run in which the command that now fails had passed. */
export function passBefore(run: Run, failure: Failure): Verification | undefined {
  const spelling = ({ commands }: Verification): string =>
    commands.map(({ folder, written }) => `${folder} ${written}`).join();
  return verificationsOf(run).findLast(
    (each) =>
      each.verdict === 'passed' &&
      precedes(each.call, failure.call) &&
      spelling(each) === spelling(failure),
  );
}
