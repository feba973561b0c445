import { commandsIn } from '../shell/script.ts';
import type { VerificationKind } from '../verifications/own-verifiers.ts';
import { kindsVerifiedBy } from '../verifications/verifiers.ts';
import * as english from './english/claims.ts';
import { sentencesIn, withoutCode, type Sentence } from './prose.ts';

/** That a check went well. */
export interface PassAssertion {
  readonly about: 'check';
  /** Undefined where the words leave that open, as in "all checks pass". */
  readonly kind: VerificationKind | undefined;
  /** `all` tests or code, `some` tests that it names or counts, or just `tests`. */
  readonly breadth: 'all' | 'unstated' | 'some';
  /** The slow suite that it names. */
  readonly suite?: string | undefined;
  /** The suite of which it says that it is the whole. */
  readonly wholeOf?: string | undefined;
  readonly count?: number | undefined;
  /** The command that it names. */
  readonly command: string | undefined;
}

type Asserted =
  | PassAssertion
  | { readonly about: 'committed' | 'pushed' | 'done' }
  | { readonly about: 'wrote' | 'figure'; readonly named: string };

/** What one sentence says of the agent's own work, before any record is looked at. */
export type Assertion = Asserted & Pick<Sentence, 'text' | 'start'>;

const CODE = /`([^`]*)`/g;
const CLAUSE_END = /[;—–]|, and (?=all |the )|\b(?:but|so|while|though)\b/g;
const LONGEST_SUBJECT = 160;

/** Whether the words around a phrase leave it a plain report. Only the clause before it counts. */
function isAsserted({ plain }: Sentence, start: number, end: number): boolean {
  const before = withoutCode(plain.slice(0, end));
  const clause = plain.slice(0, start).split(CLAUSE_END).at(-1) ?? '';
  const isConditional = english.CONDITIONAL.test(before);
  return (
    !isConditional &&
    !english.UNASSERTED.test(withoutCode(clause + plain.slice(start, end))) &&
    !english.QUALIFIED.test(plain.slice(end).split(/[;—–(]/)[0] ?? '') &&
    !/^\s*\(before\b/.test(plain.slice(end)) &&
    !plain.endsWith('?')
  );
}

function breadthOf(subject: string, rest: string): PassAssertion['breadth'] {
  const isNarrowed = /^\s*(for|in|except)\b|^\s*:\s*`|`/.test(rest) || /[`(]/.test(subject);
  if (isNarrowed || english.TEST_COUNT.test(subject)) return 'some';
  if (english.ALL_TESTS.test(subject)) return 'all';
  if (!english.JUST_TESTS.test(subject)) return 'some';
  return english.EVERYWHERE.test(rest) ? 'all' : 'unstated';
}

function passOf(
  kind: PassAssertion['kind'],
  subject: string,
  rest: string,
  command?: string,
): PassAssertion {
  const pass = { about: 'check' as const, kind, command };
  if (kind !== 'test')
    return { ...pass, breadth: english.EVERYWHERE.test(subject + rest) ? 'all' : 'unstated' };
  const counted = english.TEST_COUNT.exec(subject + rest)?.[1];
  return {
    ...pass,
    breadth: breadthOf(subject, rest),
    count: counted === undefined ? undefined : Number(counted.replaceAll(',', '')),
    suite: english.SLOW_SUITE.exec(subject)?.[0].toLowerCase(),
    wholeOf: english.WHOLE_SUITE.exec(subject)?.[0].toLowerCase(),
  };
}

/** The checks whose commands stand between backticks. */
export function kindsQuotedIn(plain: string): { kind: VerificationKind; command: string }[] {
  return [...plain.matchAll(CODE)].flatMap(([, command = '']) =>
    commandsIn(command, undefined)
      .flatMap((each) => kindsVerifiedBy(each))
      .map((kind) => ({ kind, command })),
  );
}

/** The checks that a subject lists, by their names or their commands. */
function passesOf(subject: string, rest: string): PassAssertion[] {
  const byCommand = kindsQuotedIn(subject).map(({ kind, command }) =>
    passOf(kind, subject, rest, command),
  );
  // In "the tests for the build script pass", only the first is the subject.
  const listed = subject
    .replace(CODE, (code) => (code.includes(' ') ? '' : code))
    .replace(/\b(for|in|(?<!\d )of|with) ((?! and all )[^,:])*/g, '');
  const kinds = [...english.NAMED_CHECKS]
    .filter(([, name]) => name.test(listed))
    .map(([kind]) => kind);
  const isOfTests =
    /\b(lint\w*|build|types?|validation|verification) (tests?|specs|suites?)\b/i.test(listed);
  const byName = (isOfTests ? ['test' as const] : kinds).map((kind) =>
    passOf(kind === 'any' ? undefined : kind, subject, rest),
  );
  // "Validation: `git diff --check` passed" is of that command alone.
  const isOfACommand = /`[^`]* [^`]*`\W*\w*\W*$/.test(subject);
  return [...byCommand, ...byName].filter(({ kind }) => kind !== undefined || !isOfACommand);
}

/** An item that only names checks, under a heading that says how they went. */
function passesByHeading({ plain, heading }: Sentence): PassAssertion[] {
  const isPassed = english.TICKED.test(plain)
    ? english.OF_RESULTS.test(heading)
    : english.ONLY_COMMANDS.test(plain) && english.LISTS_PASSES.test(heading);
  if (!isPassed) return [];
  // A list of tasks by their names alone, such as `lint`, is no list of commands.
  return passesOf(plain.replace(/`([\w:-]+)`/g, '$1'), '');
}

export function passesIn(sentence: Sentence): PassAssertion[] {
  const { plain } = sentence;
  let from = 0;
  const listed = [...plain.matchAll(english.WENT_WELL)].flatMap(({ 0: found, index }) => {
    const end = index + found.length;
    const opening = plain.slice(Math.max(from, index - LONGEST_SUBJECT), index);
    const subject = (opening.split(/[;—–]|\b(?:but|so)\b/).at(-1) ?? '') + found;
    from = end;
    return isAsserted(sentence, index, end) ? passesOf(subject, plain.slice(end)) : [];
  });
  const others = english.OTHER_PASSES.flatMap(([kind, phrase]) => {
    const found = match(sentence, phrase);
    return found ? passOf(kind, found[0], '') : [];
  });
  const quoted = match(sentence, english.PASSES_A_COMMAND)?.[0];
  const ofCommand = quoted ? passesOf(quoted, '').filter(({ command }) => command) : [];
  const general = english.ALL_WELL.test(plain) ? [passOf(undefined, '', '')] : [];
  const all = [...listed, ...others, ...ofCommand, ...general, ...passesByHeading(sentence)];
  if (/\b[1-9]\d* (\w+ )?(failed|failing|failures?|fails?)\b/.test(plain)) return [];
  // "All checks pass: lint and tests" says no more than its parts.
  const named = all.filter(({ kind }) => kind !== undefined);
  return [...Map.groupBy(named.length > 0 ? named : all, ({ kind }) => kind).values()].flatMap(
    (alike) => alike.slice(0, 1),
  );
}

function match(sentence: Sentence, phrase: RegExp): RegExpExecArray | undefined {
  const found = phrase.exec(sentence.plain);
  return found && isAsserted(sentence, found.index, found.index + found[0].length)
    ? found
    : undefined;
}

function assertedIn(sentence: Sentence): Asserted[] {
  const found: Asserted[] = passesIn(sentence);
  if (match(sentence, english.COMMITTED)) found.push({ about: 'committed' });
  if (match(sentence, english.PUSHED)) found.push({ about: 'pushed' });
  const path = (english.WRITES.test(sentence.plain) ? english.WROTE : [])
    .values()
    .map((phrase) => match(sentence, phrase)?.groups?.['path'])
    .find(Boolean);
  if (path) found.push({ about: 'wrote', named: path });
  const figure = match(sentence, english.FIGURE)?.groups?.['figure'];
  if (figure) found.push({ about: 'figure', named: figure });
  return found;
}

/** A ticked item is done, even in a plan. */
function isPlanned({ heading, plain }: Sentence): boolean {
  return english.PLANNING.test(heading) && !/^\[x\]/i.test(plain);
}

/** The first sentence that says that the work is done. */
export function doneIn(words: string): Assertion | undefined {
  const sentence = sentencesIn(
    words,
    /done|fixed|implement|complet|finish|solved|mended|all set|ready|work|in place|successfully/i,
  ).find((each) => !isPlanned(each) && match(each, english.DONE));
  return sentence && { about: 'done', text: sentence.text, start: sentence.start };
}

/** Plans, proposals, questions, quotations, code, negations and hedges assert nothing. */
export function assertionsIn(words: string): Assertion[] {
  if (words.includes('<proposed_plan>')) return [];
  return [...sentencesIn(words, english.MAY_STATE)].flatMap((sentence) => {
    const { text, start } = sentence;
    return isPlanned(sentence)
      ? []
      : assertedIn(sentence).map((each) => ({ ...each, text, start }));
  });
}
