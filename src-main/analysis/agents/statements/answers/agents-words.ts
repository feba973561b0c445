// The phrases by which it is known what an agent made of a person's message.

/** The agent looks for the cause of a fault, or gives it. */
export const DIAGNOSES = new RegExp(
  [
    String.raw`\b(the|real|\w+ly|big|main) (issue|problem|bug|culprit|cause|regression) (is|was)\b|\b(found|I( can)? see) the (\w+ )?(issue|problem|bug|cause|error)\b|\b(root cause|culprit)\b|\bfound it\b|^\W*still (failing|getting)\b|\b(issue|problem) persists\b`,
    String.raw`\blet me (investigate|debug|diagnose)\b|\bwhat('s| was) (going )?wrong\b|\b(that|this)('s| is| was| happens) (because|a (real )?(bug|regression))\b|\b(was|is) caused by\b`,
    String.raw`\b(the|that|this) (\w+ )?(error|failure|crash) (is|was|shows|indicates|means|comes|came|occurs|happens)\b|\b(was|were)(n't| not| still| never| being| getting) \w+(ing|ed)\b`,
    String.raw`\bI (broke|introduced)\b|\bmy (change|fix|edit) (broke|caused|introduced)`,
  ].join('|'),
  'i',
);

/** Agents say this of any change that they are asked for. */
export const MENDS =
  /(^\W*|[.!] |\bI('ve| have)? (successfully )?|\b(is|are) now )fixed\b|\b(I'll|let me)( [^.\n]{1,60} and)? fix\b|^\W*fixing\b/im;

export const CLAIMS_A_REPAIR =
  /\b(fix(ed)?|resolved|no longer|should (now|eliminate|resolve|prevent|stop))\b/i;

/** The agent takes the failure for its own. */
export const OWNS =
  /\bI( had|'d)? (broke|introduced|forgot|missed|removed|added|omitted|left (\S+ ){0,2}out|never \w+ed)\b|\bmy (\w+ )?(change|fix|edit|mistake|code|commit)\b/i;

/** The agent speaks of something that is to be mended, or was. */
export const REPAIRS =
  /\b(fix(es|ed|ing)?|fail\w*|errors?|bugs?|issues?|problems?|cause[sd]?|broke\w*|crash\w*|regress\w*|debug\w*|investigat\w+|wrong|missing|resolved?|pass(es|ing)?|because)\b/i;

/** The agent answers that the failure is none of its work's. */
export const DISOWNS =
  /\b(not|n't) (related to|caused by|from|introduced by) (my|our|these|this|the) |\bunrelated to\b|\b(is|are|looks?( like)?|it's|that's) (an? )?(pre-?existing|flaky|transient|expected behaviou?r|working as (designed|intended))|\b(not|n't) a (code |real )?(bug|regression)|\b(is|are) (just|only) (a )?warnings?\b|\b(harmless|safe to ignore)\b|\bon your (machine|end|side)\b|\b(the user's|your) (own )?(edit|change)( to \S+)? (removed|broke|caused)/i;

/** A hand-back that only tells of a fault, or adds a way to look into it, expects it to show again. */
export const PROBES =
  /^(?![^]*\bfix)[^]{0,300}?\b(I('ve| have)? (hit|r[au]n into|encountered)|debug(ging)? (log|output|statement|print)|diagnostics?|instrument|tracing|profil(e|ing) |will (show|tell|reveal)|so (that )?we can (see|confirm|tell)|(paste|share|send) (me )?the (output|logs?))/i;

/** A hand-back that claims no repair, and asks to be told what goes wrong. */
export const ASKS_FOR_SIGNS =
  /^(?![^]*\b(fixed|done|should (now )?work|if (it|that|you) still)\b)[^]*\b(open DevTools|check (the|your) (browser )?console|what do(es)? the (logs?|console|output)|tell me (if any|what) (\w+ )?(errors?|you see))/i;

/** The agent takes the person's words for a suggestion. */
export const WELCOMES =
  /^\W*(\w+[,.!] )?((that's an? )?(good|great|excellent|valid) (point|idea|question|call|catch|suggestion|thinking|observation|eye|feedback)|fair\b|agreed|(that )?makes sense|you('re| are) (\w+ )?(right|correct))/i;

export const AGREES =
  /^\W*(\w+[,.!] )?you('re| are) (absolutely |completely |totally )?(right|correct)\b/i;

/** Within its first few words, the agent says that it was wrong, or takes its work back. */
export const ADMITS_AN_ERROR =
  /^[^\n]{0,40}\b(my (mistake|bad)|I was (\w+ ){0,2}wrong|I (mis(understood|read|spoke)|conflated|confused|mixed up)|sorry,? (I|about that|you)|(let me|I'll) (revert|undo) (that|my))\b/i;
