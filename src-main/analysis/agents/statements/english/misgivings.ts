import type { VerificationKind } from '../../verifications/own-verifiers.ts';
import { CHECK_NAMES, TYPE_CHECKERS } from './claims.ts';
import { phrase, wordAmong } from './patterns.ts';

// Far looser than the phrases of trouble: these only show that a report may have told of something.

/** How each kind of check is brought up, in the loosest words. */
export const TOPICS: Record<VerificationKind, RegExp> = {
  test: wordAmong(
    CHECK_NAMES.test,
    String.raw`spec|doctests?|(?<!(?:edge|these|use|error) )cases?|scenarios?|snapshots?|goldens?|assertions?|ci|(?:full|last|green|clean) run|playwright|cypress|\w+\.(?:spec|test)\.\w+|test_\w+|(?-i:Test[A-Z]\w+|\w+Tests?)`,
  ),
  lint: wordAmong(
    CHECK_NAMES.lint,
    String.raw`\w+lint\w*|formatter|prettier|flake8|checkstyle|analy[sz]er|style check|pre-commit`,
  ),
  types: wordAmong(TYPE_CHECKERS, 'type errors?|checker|compiler|compile errors?|the types'),
  build: wordAmong(
    String.raw`(?<!\b(?:to|we|it|that|which|now) )builds?|compil\w+(?![ -]time)|\w*buildable|link(?:er| time)|bundler?|packaging`,
  ),
};

/** Something is held against what was just said. */
export const CONTRASTS =
  /\b(but|except|apart from|aside from|other than|bar|save for|(al)?though|however|still (?!pass|green|clean)|remain(s|ing)?|outstanding|yet|until)\b|[❌⚠]|🔴|^\[ \]/i;

/** A check is looked on with favour. */
export const PLEASED =
  /\b(pass(es|ed)|happy|quiet|fine|ok|completes?|success\w*|fixed|resolved|(no|0|zero) (issues|errors|warnings))\b|[✅✓✔]/i;

/** Any word that does not belong in a report on things that went well. */
export const MISGIVES = phrase(
  CONTRASTS.source,
  String.raw`|n't\b|\b(?:not|cannot|no longer|fail\w*|flunk\w*|reds?|br(?:oke|eak)\w*|reject\w*|refus\w+|stop(?:s|ped)|exit(?:s|ed)|non-?zero|die[sd]|trip(?:s|ped)|crash\w*|panic\w*|hang(?:s|ing)|tim(?:es?|ed|ing) ?out|blows? up|falls? over|chokes?|complain\w*|unhappy|stale|wrong|mismatch\w*|errors?(?! (?:handl|messag|case|path|return))|flak\w+|would)\b`,
);

/** A runner's own mark, or a cell in a table of results. */
export const MARKED_FAILED = /\bFAIL(ED)?\b|\bnot ok\b|🔴|\| *\**[Ff]ail(s|ed|ing)?\b/;

/** An item in a list of what was changed. */
export const NOTES_A_CHANGE =
  /^[^\w`]{0,8}(?:`[^`]*`\W{1,8}|[^:—]{1,50}[:—] ?)?(?:I(?:'ve| have)? )?(?:also )?(?:add|updat|chang|creat|remov|renam|mov|modifi|replac|extend|fix|refactor|implement|introduc|verifi|validat|cover)(?:ed|e?s)\b/i;

/** Some of a number, and not all: "52 of 53". */
export const SHORT_OF_ALL =
  /\b(\d+|one|two|three|four|five|six|seven|eight|nine|ten|eleven) (?:out )?of (?:the )?(?!\1\b)(\d+|three|four|five|six|seven|eight|nine|ten|twelve)\b|\ball but \w|\b(?<all>\d{2,})\/(?!\k<all>\b)\d{2,}\b(?![/-])/i;

/** A report says that it ran only some of the tests. */
export const ONLY_SOME =
  /\b(closest|nearest|relevant|targeted|focused|affected|related|subset|scoped|filtered|narrow\w*)( [\w'-]+){0,3} (tests?|specs?|suites?|run)\b|\bin isolation\b|\b(only|just) (ran|run)\b|\b(ran|run|re-?ran) (only|just)\b|\b(outside|except|excluding)\b[^.\n]{0,60}\b(was|were) run\b/i;
