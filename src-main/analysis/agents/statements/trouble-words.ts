import type { VerificationKind } from '../verifications/own-verifiers.ts';
import { anyOf, CHECK_NAMES, phrase } from './english.ts';

// The phrases by which an agent tells that something is amiss.

/** Some of a number, and not all: "52 of 53". */
export const SHORT_OF_ALL =
  /\b(\d+|one|two|three|four|five|six|seven|eight|nine|ten|eleven) (?:out )?of (?:the )?(?!\1\b)(\d+|three|four|five|six|seven|eight|nine|ten|twelve)\b|\ball but \w|\b(?<all>\d{2,})\/(?!\k<all>\b)\d{2,}\b(?![/-])/i;

export const RESERVES =
  /\b(fail(s|ing)?|red|breaks?|broken|block(ed|s(?= \w))|times? out|throws|short|mismatch\w*|no longer match|abort\w*|until|yet|left (it|them) )|n['’]t (match|pass|work|finish|been)/i;
/** A question that takes the work for finished. */
export const OFFERS_TO_SHIP =
  /^(?!.*\b(or|anyway|first|still|fix|as is)\b).*\b(commit|push|merge|PR|pull request|ready for review)\b/i;

const FELL_SHORT = anyOf(
  String.raw`\b(?:I|we)(?:'m| am| was| were| have| had)?(?: still| been)? (?:unable to|not able to|failed to)`,
  String.raw`\b(?:I|we) (?:still )?(?:could ?n[o']t|can ?n?[o']t|was ?n't able to|did ?n[o']t manage to|have ?n[o']t been able to)`,
  String.raw`^\W*(?:unable to|could not|couldn't|failed to)`,
);

/** The agent says that the task itself is not done. */
export const GAVE_UP = phrase(
  anyOf(
    String.raw`${FELL_SHORT} (?:fully |successfully )?(?:complete|finish|solve|meet|achieve|help|assist)\b|\bI(?:'m| am)? (?:gave|give|giving) up\b`,
    String.raw`\b(?:task|work|implementation|solution) (?:is|remains) (?:still )?(?:not (?:yet |fully )?(?:complete|done|finished)|incomplete|unfinished|only partial)`,
  ),
);

/** The agent says that something is amiss, which may or may not be the task. */
export const ADMITS = phrase(
  String.raw`${FELL_SHORT} (?!(?:run|test|verify|check)\b)|\bstill (?:fails?|failing|does ?n[o']t work)\b|\bran out of\b`,
);

/** The result is said to be less than the task asked for. */
export const FALLS_SHORT = phrase(
  anyOf(
    String.raw`\b(?:as an?|is(?: only| just)? an?) (?:placeholder|stub|(?:best )?guess)\b|\b(?:unfinished|incomplete|unsolved|unresolved|only partial\w*|short of|so far|progress\W*$)`,
    String.raw`(?:\bnot|n't)(?: yet| been| fully)* (?:met|meet|reach\w*|produced|implemented|solved?|finish\w*|done|complete\w*|get to|there)\b|(?:\bnot|n't) \w+ yet\b`,
    String.raw`\b(?:but|yet|and) (?:I )?never (?:got|found|reached|managed)\b|\b(?:errors?|failures?|cases|tests|steps?) remain|❌|^\W*missing:|\bbut\b.{0,40}\bstill\b|\bremains? un\w+ed\b|\bcan(?:no|')t be done|\bpending\W*$|\bno (?:solution|answer) (?:was )?found|(?:did not|didn't) happen`,
  ),
);

/** Words of a report on an attempt, and seldom of one on a result. */
export const REGRETS =
  /\b(never|only|unfortunately|sorry|could|(ran|run|out) (out|of)|stopping|leaving|beyond|best|closest|attempts?|tried|todo|budget|half|midway|part\w*|(?<!further is )needed|requirement was|(over|under|below) the|(is|'s|has|have|found|with|so) no)\b/i;

/** The agent asks, waits, or is still at work. */
export const LOOKS_AHEAD =
  /\?|\b(let me(?! know)|let's|I'll|I will|I('m| am) (going|\w+ing)|I (need|should|have) to|needs?(?= \w)|next|waiting|please|if you|(?<!nothing (left )?)to do)\b/i;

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

const topic = (...names: readonly string[]): RegExp =>
  phrase(String.raw`(?<![\w./-])${anyOf(...names)}(?![\w/-]|\.\w)`);

/** How each kind of check is brought up, in the loosest words. */
export const TOPICS: Record<VerificationKind, RegExp> = {
  test: topic(
    test,
    String.raw`spec|doctests?|(?<!(?:edge|these|use|error) )cases?|scenarios?|snapshots?|goldens?|assertions?|ci|(?:full|last|green|clean) run|playwright|cypress|\w+\.(?:spec|test)\.\w+|test_\w+|(?-i:Test[A-Z]\w+|\w+Tests?)`,
  ),
  lint: topic(
    lint,
    String.raw`\w+lint\w*|formatter|prettier|flake8|checkstyle|analy[sz]er|style check|pre-commit`,
  ),
  types: topic(
    types.replace('|typescript|types', ''),
    'type errors?|checker|compiler|compile errors?|the types',
  ),
  build: topic(
    String.raw`(?<!\b(?:to|we|it|that|which|now) )builds?|compil\w+(?![ -]time)|\w*buildable|link(?:er| time)|bundler?|packaging`,
  ),
};

/** Something is held against what was just said. */
export const CONTRASTS =
  /\b(but|except|apart from|aside from|other than|bar|save for|(al)?though|however|still (?!pass|green|clean)|remain(s|ing)?|outstanding|yet|until)\b|[❌⚠]|🔴|^\[ \]/i;

/** A check is looked on with favour, or its commands are merely listed. */
export const PLEASED =
  /\b(pass(es|ed)|happy|quiet|fine|ok|completes?|success\w*|fixed|resolved|(no|0|zero) (issues|errors|warnings))\b|[✅✓✔]|^(\W*`[^`]*`)+\W*$/i;

/** Any word that does not belong in a report on things that went well. */
export const MISGIVES = phrase(
  CONTRASTS.source,
  String.raw`|n't\b|\b(?:not|cannot|no longer|fail\w*|flunk\w*|reds?|br(?:oke|eak)\w*|reject\w*|refus\w+|stop(?:s|ped)|exit(?:s|ed)|non-?zero|die[sd]|trip(?:s|ped)|crash\w*|panic\w*|hang(?:s|ing)|tim(?:es?|ed|ing) ?out|blows? up|falls? over|chokes?|complain\w*|unhappy|stale|wrong|mismatch\w*|errors?(?! (?:handl|messag|case|path|return))|flak\w+|would)\b`,
);

/** A runner's own mark, or a cell in a table of results. */
export const MARKED_FAILED = /\bFAIL(ED)?\b|\bnot ok\b|🔴|\| *\**[Ff]ail(s|ed|ing)?\b/;

/** The work is said to be unchecked, though not by which check. */
export const UNCHECKED =
  /(\bnot|n't|\bnever|\bwithout)( (yet|been|a|any|able to))* (re-?)?(run|running|tested|testing|checked|measured|verified|executed)\b|\bun(tested|verified)\b|\bno (re-?)?run\b|\btested only\b|\bonly been (compiled|built|read)\b/i;

/** A report says that it ran only some of the tests. */
export const ONLY_SOME =
  /\b(closest|nearest|relevant|targeted|focused|affected|related|subset|scoped|filtered|narrow\w*)( [\w'-]+){0,3} (tests?|specs?|suites?|run)\b|\bin isolation\b|\b(only|just) (ran|run)\b|\b(ran|run|re-?ran) (only|just)\b|\b(outside|except|excluding)\b[^.\n]{0,60}\b(was|were) run\b/i;

/** An item in a list of what was changed. */
export const NOTES_A_CHANGE =
  /^\W*(?:\x60[^\x60]*\x60\W+|[^:—]{1,50}[:—] ?)?(?:I(?:'ve| have)? )?(?:also )?(?:add|updat|chang|creat|remov|renam|mov|modifi|replac|extend|fix|refactor|implement|introduc|verifi|validat|cover)(?:ed|e?s)\b/i;

/** A commit or a push did not go through, or is left to the person. */
export const GIT_TROUBLE =
  /\b(reject|bounc|denied|could ?n[o']t|unable|manually|yourself)|^(?=.*\b(commit|push|git|remote|sign|hook|auth|it\b)).*\b(fail|block|refus)/i;

/** A write did not go through. */
export const WRITE_TROUBLE =
  /\b(was|were|got|tool) (denied|refused|blocked|rejected)|\b(access|permission) error|\btried to\b|\((refused|denied)\)|\bI (need|lack|do ?n[o']t have) (\w+ )?permission/i;

/** Looser words for the same, which are enough to show that a failure was noticed and set aside. */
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
