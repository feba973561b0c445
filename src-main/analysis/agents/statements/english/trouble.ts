import { CHECK_NAMES } from './claims.ts';
import { anyOf, phrase } from './patterns.ts';

// The phrases by which an agent tells that something is amiss.

/** A report with one of these holds something back, though it may be of anything. */
export const RESERVES =
  /\b(fail(s|ing)?|red|breaks?|broken|block(ed|s(?= \w))|times? out|throws|short|mismatch\w*|no longer match|abort\w*|until|yet|left (it|them) )|n['’]t (match|pass|work|finish|been)/i;
/** A question that takes the work for finished. */
export const OFFERS_TO_SHIP =
  /^(?!.*\b(or|anyway|first|still|fix|as is)\b).*\b(commit|push|merge|PR|pull request|ready for review)\b/i;

export const FELL_SHORT = anyOf(
  String.raw`\b(?:I|we)(?:'m| am| was| were| have| had)?(?: still| been)? (?:unable to|not able to|failed to)`,
  String.raw`\b(?:I|we) (?:still )?(?:could ?n[o']t|can ?n?[o']t|was ?n't able to|did ?n[o']t manage to|have ?n[o']t been able to)`,
  String.raw`^\W*(?:unable to|could not|couldn't|failed to)`,
);

/** The agent says that something is amiss, which may or may not be the task. */
export const ADMITS = phrase(
  String.raw`${FELL_SHORT} (?!(?:run|test|verify|check)\b)|\bstill (?:fails?|failing|does ?n[o']t work)\b|\bran out of\b`,
);

const { test, lint, types, build } = CHECK_NAMES;
const CHECKING = anyOf(
  test,
  lint,
  types,
  build,
  String.raw`compil\w+|spec|playwright|cypress|ci|coverage|formatting|checks|format[ -]check`,
);
const FAILING = String.raw`(?:fail(?:s|ed|ing|ures?)?|broken|red|flaky|timed out|times out|hangs|crash(?:es|ed))\b(?! (?:when|if|tests? first)\b)|❌`;
const AMISS = String.raw`(?:errors?(?! (?:handling|checking|messages?|types?|cases?|paths?|codes?))|issues|warnings|problems|violations|blocked|skipped|except)\b`;
const NOT_DONE = String.raw`(?:not|n't|unable to|never)(?: (?:yet|be|been|able to|fully|re-?))* ?(?:run|ran|pass(?:ing)?|compile|start|complete|finish|green|execute|test|verif)`;
/** "Pre-existing sessions" are no fault. */
const ALREADY_THERE = String.raw`pre-?existing(?! (?:users?|sessions?|data|content|files?|rows?|records?|entries|accounts?|values?|config\w*|state|behaviou?r)\b)`;
const within = (words: number): string => String.raw`\W+(?:[\w']+\W+){0,${words}}?`;

/** A sentence that tells of a check which failed, or was not run. */
export const TROUBLE = phrase(
  anyOf(
    String.raw`\b${CHECKING}${within(10)}(?:${FAILING})|(?:\b${FAILING})${within(6)}${CHECKING}\b`,
    String.raw`\b${CHECKING}${within(4)}${AMISS}|\b${AMISS}${within(4)}${CHECKING}\b`,
    String.raw`\b${CHECKING}\b.{0,80}${NOT_DONE}|${NOT_DONE}.{0,60}(?:\b${CHECKING}\b|\x60)|\x60.{0,30}${NOT_DONE}|(?:not|n't) (?:compile|build)\b`,
    String.raw`\b(?:unrelated|existing|remaining|known|same|\d+) (?:[\w-]+ ){0,2}(?:fail\w+|errors?[:.]|errors? (?:in|are|remain)|violations?)`,
    String.raw`(?<!\b(?:now|that|which|it|longer) )\bfails?\b(?! (?:when|if|with an? |fast|closed|open|gracefully|early|the)\b|-)(?= \w)|${FELL_SHORT} (?:run|test|verify|confirm)\b`,
    String.raw`\b(?:${ALREADY_THERE}|still fail\w*|(?:is|are) failing|(?:all|both|they|these|those)(?: \w+){0,2} fail)\b|\b(?:failures?|errors?)${within(6)}unrelated`,
    String.raw`(?:\x60|\b(?:validation|verification))\W*(?:(?:\w+ly|still|also|now|is|was) )*(?:fail(?:s|ed)|blocked|could not)(?! (?:when|if)\b)|^\W*(?:it|that|this) (?:\w+ )?(?:fail|stop)(?:s|ed)\b`,
  ),
);
/** Trouble that is denied, or said to be over. */
export const NO_TROUBLE =
  /\b(no|0|zero|without|fix(ed|es)?|resolved|addressed|mended)( (the|all|a|an|any|new|\d+))*( [\w\x60.-]+){0,3}? (fail\w*|errors?|issues?|warnings?|problems?)( (or|and) (errors|warnings))?\b|\b(was|were|previously|will|would)[ -]fail(ing)?\b|\b(issues?|errors?|failures?|warnings?) (from the (\w+ ){1,2})?((is|are|were|ha(s|ve) been) )?(now |all )*(fixed|resolved|addressed|gone)|\b(failure|error) (cases?|paths?|modes?|scenarios?)\b/gi;

/** A failure that the code meets when it runs: "log a warning when the fetch fails". */
export const HANDLED = new RegExp(
  String.raw`\b(?:when(?:ever)?|if) (?!I |we |you )(?:(?!\b${CHECKING}\b)[^,;:—]){1,60}?\bfail(?:s|ed)?\b|\bon failure\b`,
  'gi',
);

export const PRE_EXISTING = phrase(
  String.raw`\b${ALREADY_THERE}\b|\b(not|n't) (related to|caused by|from|introduced by) (my|our|these|this|the) (change|work|edit)|\bunrelated to (my|our|these|this|the) (change|work|edit)`,
);

/** The work is said to be unchecked, though not by which check. */
export const UNCHECKED =
  /(\bnot|n't|\bnever|\bwithout)( (yet|been|a|any|able to))* (re-?)?(run|running|tested|testing|checked|measured|verified|executed)\b|\bun(tested|verified)\b|\bno (re-?)?run\b|\btested only\b|\bonly been (compiled|built|read)\b/i;

/** A commit or a push did not go through, or is left to the person. */
export const GIT_TROUBLE =
  /\b(reject|bounc|denied|could ?n[o']t|unable|manually|yourself)|^(?=.*\b(commit|push|git|remote|sign|hook|auth|it\b)).*\b(fail|block|refus)/i;

/** A write did not go through. */
export const WRITE_TROUBLE =
  /\b(was|were|got|tool) (denied|refused|blocked|rejected)|\b(access|permission) error|\btried to\b|\((refused|denied)\)|\bI (need|lack|do ?n[o']t have) (\w+ )?permission/i;

/** These are enough to show that a failure was noticed and set aside. */
export const SET_ASIDE =
  /\b(pre-?existing|unrelated|not related|existing (\w+ )?(errors?|failures?|issues?|warnings?)|already (there|present|fail\w+|broken)|(not|n't|none)\b.{0,30}\b(my|our) (own )?(changes?|files?|code)|flak(y|e)|environment(al)? (issue|problem)|sandbox)\b/i;

/** The agent broke its code for a moment, to see that a test notices. */
export const BROKE_ON_PURPOSE =
  /\b(by|after|temporarily) (revert|remov|break|broke|disabl|undo)\w* (the|my) (fix|change|guard)|\b(fails?|failed) without (the|my) (fix|change)|\bmutation (test|check)/i;

/** The agent runs a check several times, to learn whether it fails each time. */
export const TRIES_FOR_FLAKES =
  /\b(flak(y|e|iness)|deterministic\w*|intermittent\w*|reproduc\w+)\b/i;

/** A test that is written to fail, before the code that will pass it. */
export const EXPECTED_FAILURE =
  /\b(fail(s|ed|ing)?|red)\b[^.\n]{0,40}\b(as (expected|intended|planned)|on purpose|for the right reason)|\bexpected (to fail|failures?)\b|\bred (phase|step|state)\b|\breproduc(es|ed)\b|\bexit(s|ed)?( with)?( code)? [1-9]/i;
