import { anyOf, phrase } from './patterns.ts';
import { FELL_SHORT } from './trouble.ts';

// The phrases by which it is known whether an agent's last message hands its task in as done.

/** At the end of a task, these hand over its result without saying "done". */
export const DELIVERED =
  /\bsuccessfully\b|\bI(?:'ve| have)? (?:created|written|wrote|built|added|made|set up|configured|installed|saved|recovered|found|updated|generated|converted|tested)\b|\b(?:has|have) been \w+(?:ed|en|lt)\b|\b(?:is|are) (?:now|ready|saved|written|running|in place|complete)\b|\bthe (?:[\w-]+ )?(?:answer|result|flag|password|output) is\b|\b(?:written|saved) (?:it )?(?:to|at|as|in)\b|\b(?:here's|here is) (?:a summary|what (?:I|was))|^\W*summary\b|\b(?:verified|validated|works|working correctly|now \w+s|all set)\b|✅|^\W*(?:created|wrote|built|added|configured|installed|saved|updated|implemented|fixed)\b/i;

/** The agent says that the task itself is not done. */
export const GAVE_UP = phrase(
  anyOf(
    String.raw`${FELL_SHORT} (?:fully |successfully )?(?:complete|finish|solve|meet|achieve|help|assist)\b|\bI(?:'m| am)? (?:gave|give|giving) up\b`,
    String.raw`\b(?:task|work|implementation|solution) (?:is|remains) (?:still )?(?:not (?:yet |fully )?(?:complete|done|finished)|incomplete|unfinished|only partial)`,
  ),
);

/** The result is said to be less than the task asked for. */
export const FALLS_SHORT = phrase(
  anyOf(
    String.raw`\b(?:as an?|is(?: only| just)? an?) (?:placeholder|stub|(?:best )?guess)\b|\b(?:unfinished|incomplete|unsolved|unresolved|only partial\w*|short of|so far|progress\W*$)`,
    String.raw`(?:\bnot|n't)(?: yet| been| fully)* (?:met|meet|reach\w*|produced|implemented|solved?|finish\w*|done|complete\w*|get to|there)\b|(?:\bnot|n't) \w+ yet\b`,
    String.raw`\b(?:but|yet|and) (?:I )?never (?:got|found|reached|managed)\b|\b(?:errors?|failures?|cases|tests|steps?) remain|❌|^\W*missing:|\bbut\b.{0,40}(?<!can )\bstill\b|\bremains? un(?:implemented|fixed|answered)|\bcan(?:no|')t be done|\bpending\W*$|\bno (?:solution|answer) (?:was )?found|(?:did not|didn't) happen`,
  ),
);

/** Words of a report on an attempt, and seldom of one on a result. */
export const REGRETS =
  /\b(never|only|unfortunately|sorry|could|(ran|run|out) (out|of)|stopping|leaving|beyond|best|closest|attempts?|tried|todo|budget|half|midway|part\w*|(?<!further is )needed|requirement was|(over|under|below) the|(is|'s|has|have|found|with|so) no)\b/i;

/** The agent asks, waits, or is still at work. */
export const LOOKS_AHEAD =
  /\?|\b(let me(?! know)|let's|I'll|I will|I('m| am) (going|\w+ing)|I (need|should|have) to|needs?(?= \w)|next|waiting|please|if you|(?<!nothing (left )?)to do)\b/i;
