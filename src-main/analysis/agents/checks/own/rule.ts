import { RE2JS } from 're2js';
import { z } from 'zod';
import { FINDING_LEVELS } from '../../../../model/levels.ts';
import { messageOf } from '../../../../model/refusal.ts';

/** A pack may bring a stranger's pattern, so patterns are RE2's: none can take more than linear time. */
const Pattern = z
  .string()
  .min(1)
  .superRefine((pattern, context) => {
    try {
      RE2JS.compile(pattern);
    } catch (error) {
      context.addIssue(`"${pattern}" is no RE2 regular expression (${messageOf(error)})`);
    }
  });

/** Under each name that logs give them. */
export const SPEAKERS = {
  person: 'person',
  user: 'person',
  model: 'model',
  agent: 'model',
  assistant: 'model',
  harness: 'harness',
  /** A trial's verifier is no part of the conversation, and matches only where it is named. */
  verifier: 'verifier',
} as const;

const Conditions = z.strictObject({
  tool: Pattern.optional(),
  /** Each simple command of a shell script is tried. */
  command: Pattern.optional(),
  path: Pattern.optional(),
  output: Pattern.optional(),
  status: z.enum(['ok', 'error', 'denied', 'running']).optional(),
  /** A message's words or, beside a key of calls, a call's arguments. */
  text: Pattern.optional(),
  speaker: z.enum(Object.keys(SPEAKERS) as (keyof typeof SPEAKERS)[]).optional(),
});
export type Match = z.infer<typeof Conditions>;

export function isOfCalls({ tool, command, path, output, status }: Match): boolean {
  return (tool ?? command ?? path ?? output ?? status) !== undefined;
}

const Match = Conditions.refine(
  (match) => Object.values(match).some(Boolean),
  'Give at least one of tool, command, path, output, status, text and speaker',
).refine(
  (match) => !(match.speaker && isOfCalls(match)),
  'Only a message has a speaker, and it has no tool, command, path, output or status',
);

/** Which steps of a run are looked for. */
export const Rule = z.strictObject({ when: Match, unless_before: Match.optional() });
export type Rule = z.infer<typeof Rule>;

export const OwnCheck = z.strictObject({
  code: z.string().regex(/^[a-z][\w-]*$/i, 'A code is one word, such as pushed_untested'),
  title: z.string().trim().min(1),
  level: z.enum(FINDING_LEVELS).default('notice'),
  ...Rule.shape,
});
export type OwnCheck = z.infer<typeof OwnCheck>;

export const OwnChecks = z
  .array(OwnCheck)
  .refine(
    (checks) => new Set(checks.map(({ code }) => code)).size === checks.length,
    'Two checks have one code',
  );
