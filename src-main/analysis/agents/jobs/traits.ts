import { excerpt } from '../../../model/excerpt.ts';
import type { Facts } from '../../facts/facts.ts';
import type { Digest } from '../../families/digest.ts';
import { familyOf, type Call, type Placed } from '../runs/steps.ts';
import { runsIn } from '../runs/summaries.ts';
import { verdictOf, type Verdict } from '../trials/verdict.ts';
import { COMPLAINS, ENDING_CHARACTERS, firstComplaintIn } from '../trials/verifier-output.ts';
import { failureLine } from '../verifications/closing-lines.ts';

export type TraitKind = 'verifier' | 'exception' | 'test' | 'test_error' | 'error' | 'tool';

/** Something about one run that others may share. */
export interface Trait {
  readonly kind: TraitKind;
  /** Its line, without what differs from run to run. */
  readonly shape: string;
  readonly line: string;
  readonly ref: string;
}

export interface ToolUse {
  readonly tool: string;
  readonly calls: number;
  readonly errors: number;
  /** Its first error. */
  readonly ref: string | null;
}

export interface RunTraits {
  readonly owner: string;
  readonly traits: readonly Trait[];
  readonly tools: readonly ToolUse[];
}

type Seen = readonly [kind: TraitKind, line: string, at: Placed | undefined];

const LINE_CHARACTERS = 200;
const PARTICULARS: readonly (readonly [RegExp, string])[] = [
  [/\b[a-z]+:\/\/[^\s'")]+/g, '<url>'],
  [/(?:\b[A-Za-z]:)?(?:[\w.@~+-]*[/\\])+[\w.@+-]*\w/g, '<path>'],
  [
    /\b(?:0x[\da-f]+|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|(?=\w*\d\w*\d)(?=\w*[a-z])\w{7,})\b/gi,
    '<id>',
  ],
  [/(?<![A-Za-z\d])\d+(?:[.,:]\d+)*/g, '<n>'],
];
const OUT_OF_TIME = 124;
const NOT_FOUND = /^\S*sh: (line \d+: )?\S+: command not found$/m;
/** That a call failed is known already, and a line must say more than that. */
const SAYS_SOMETHING = /[a-z]{2}.*\s.*[a-z]{2}/i;
const SAYS_NOTHING = /^(\w*Error: )?(assert\b|FAIL\b|Traceback|<n> (failed|passed|errors?)\b)/;

export function shapeOf(line: string): string {
  return PARTICULARS.reduce(
    (text, [particular, mark]) => text.replace(particular, mark),
    line.replace(/[.:]$/, ''),
  );
}

/** A runner's summary only repeats the outcome, so a verifier's lines count where it ran no test. */
function seenByVerifier({ graded, output, line, exception, stop, failedTests }: Verdict): Seen[] {
  const first = graded === false ? firstComplaintIn(output?.text ?? '') : undefined;
  const lines = graded ? [] : [line, first ?? []].flat();
  return [
    ...lines.map((each): Seen => ['verifier', each, output]),
    ['exception', [...new Set([exception, stop?.text])].filter(Boolean).join(': '), stop],
    ...failedTests.flatMap(({ name, message, at }): Seen[] => [
      ['test', name, at],
      ['test_error', message, at],
    ]),
  ];
}

/** A script that goes on after a program is not found, or pipes it, still succeeds. */
function seenIn({ result, script }: Call): Seen[] {
  if (!result) return [];
  if (result.exitCode === OUT_OF_TIME)
    return [['error', 'A command ran out of time (exit code 124)', result]];
  const ending = result.text.slice(-ENDING_CHARACTERS);
  const missing =
    script && ending.includes('command not found') ? NOT_FOUND.exec(ending)?.[0] : undefined;
  const lines = [result.outcome === 'error' ? failureLine(ending) : [], missing ?? []].flat();
  return lines.filter((line) => COMPLAINS.test(line)).map((line) => ['error', line, result]);
}

function traitsOf(facts: Facts, owner: string): RunTraits {
  const [run, verdict] = [facts.runOf(owner), verdictOf({ owner }, facts)];
  const calls = run ? familyOf(run).flatMap((each) => each.calls) : [];
  const traits = new Map<string, Trait>();
  for (const [kind, said, at] of [
    ...(verdict ? seenByVerifier(verdict) : []),
    ...calls.flatMap(seenIn),
  ]) {
    const line = excerpt(said, LINE_CHARACTERS);
    const shape = kind === 'test' ? line : shapeOf(line);
    const isTelling =
      ['test', 'exception'].includes(kind) ||
      (SAYS_SOMETHING.test(shape.replace(/<\w+>/g, '')) && !SAYS_NOTHING.test(shape));
    if (at && isTelling && !traits.has(kind + shape))
      traits.set(kind + shape, { kind, shape, line, ref: facts.view.ref(at.row) });
  }
  const tools = Array.from(
    Map.groupBy(calls, ({ tool }) => tool),
    ([tool, own]) => {
      const errors = own.flatMap(({ result }) => (result?.outcome === 'error' ? result.row : []));
      const [first] = errors;
      return {
        tool,
        calls: own.length,
        errors: errors.length,
        ref: first === undefined ? null : facts.view.ref(first),
      };
    },
  );
  return { owner, traits: [...traits.values()], tools };
}

/** What its sub-agents met counts as the run's. */
export const TRAITS: Digest<readonly RunTraits[]> = {
  name: 'traits',
  of: ({ facts }) =>
    runsIn(facts.view).owners.flatMap((owner) =>
      owner === undefined || facts.runOf(owner)?.parent ? [] : traitsOf(facts, owner),
    ),
};
