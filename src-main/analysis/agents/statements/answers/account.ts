import { sentencesIn, withoutCode } from '../prose.ts';

// An agent that fulfils a wish opens with what the code does now. One that mends a fault opens with
// what it did. So the tense of its first sentence tells which it took a message for.

const PREAMBLE =
  /^\W*(fixed|(both )?done|found (it|the \w+)|I (can )?see( \w+){0,3}|(I'm )?sorry( about that)?|oh no|oops|ah|got it|you're (\w+ )?right)\W*$/i;
/** It supposes, announces, or reports the repair. */
const NO_ACCOUNT =
  /\b(would|could|if|now|previously|used to)\b|\bbefore\W*$|^\W*(first,? )?(let me|I('ll|'m|'ve| will| need| have| (also )?(added|updated|changed|removed|fixed|moved|switched|replaced|addressed))|\w+ed|done)\b/i;

const PAST = String.raw`(?<!\b(is|are|be|been|has|have|'ve|gets?|an?|the|its|their|to|for|of|with|in|on|\w+ed and) )(?<=\S )(?!(pass|succeed|committ)ed|\w+eed\b)(\w{2,}ed|(was|were)(?= (\w+ly |still |always |never |not )?(\w+(ing|ed|en)|empty|null|stale|wrong|on|in|set|sent|lost)\b)|had|went|gave|left|lost|held|threw|kept|sent|took|put|ran|saw|fell|hung)\b`;
/** What the code did may have been only clumsy. These tell that something came of it, or should have. */
const WENT_AMISS = String.raw`\b(so|but|because|which|while|instead of|rather than|without|never|missing|wrong\w*|incorrectly|silently|before|twice)\b|(was|were)n't`;

const OF_WHAT_WAS = new RegExp(
  [
    String.raw`^(?=.*(${WENT_AMISS})).*(${PAST}|(was|were)n't)`,
    String.raw`\bI (never|hadn't|(had )?(left (\S+ ){0,2}out|omitted|mistyped|assumed))\b|^(my (\S+ ){1,3}${PAST}|I was \w+ing)`,
    String.raw`\b(root cause|culprit|the (\w+ )?(issue|problem|bug|cause)( is| was|:))`,
  ].join('|'),
  'i',
);

/** Before any edit, what the code does is still the fault. */
const OF_WHAT_IS =
  /(?<!\b(I|you|we|what|there))( is| are|'s)(n't| not)?( \w+ly| also| still)? (?!(\w*thing|working|looking|using)\b)\w{2,}ing\b|\b(suspect|points to|sounds like|must (be|have)|mismatch|off-by-one)\b/i;

/** The sentence with which a reply accounts for a fault, if it opens with one. */
export function accountIn(reply: string, isBeforeRepair: boolean): string | undefined {
  const lead = sentencesIn(reply).find(({ plain }) => !PREAMBLE.test(plain));
  const prose = withoutCode(lead?.plain ?? '');
  const accounts = OF_WHAT_WAS.test(prose) || (isBeforeRepair && OF_WHAT_IS.test(prose));
  return accounts && !NO_ACCOUNT.test(prose) ? lead?.text : undefined;
}
