import type { Sentence } from '../prose.ts';
import { REQUESTS } from './persons-words.ts';

// Most faults are told with no word for one: "cancel saves my changes". So these phrases know a
// report by its grammar, and leave it to the agent's reply whether it was of a fault.

/** The person tried something, or tells what a program did. A remark on the code does neither. */
const OBSERVES = new RegExp(
  [
    String.raw`(^\W*(\w+\W+)?|\bI('ve| just)? )(\w{2,}ed(?!: )|ran|got|get|put|sent|fed|left|see|click|pick|type|log|hit|can('t| only| still)?)\b`,
    String.raw`\b(say|show|print|give|get|return|read|send|save|keep|stay|sit|stop|exit|open|hang|lose|reject|throw|die|bail|(com|go)e|bounce|jump|fire|render|display|appear|complain|lock|leave|delete|reset)s\b`,
    String.raw`\b(still|(?<!^\W*)now|again|same|twice|forever|nothing|never|gone|empty|red|every|as soon as|when(ever)?|after|since|dying|died|came|went|took|kept)\b|(do|does|did|is|are|wo|ca|was|has|have)n'?t\b`,
    String.raw`\bno such\b|(?<![\d.])\b[45]\d\ds?\b(?!\.\d)|\berr(or)?\b|(?-i:[A-Z]{3,}_[A-Z]{2}|[a-z](Error|Exception)\b|\b(ERROR|FAIL))`,
  ].join('|'),
  'i',
);

/** The person asks for something, decides it or weighs it. A reviewer says what may happen. */
const WISHES =
  /\b(please|pl[sz]|let'?s|(how|what) about|instead|rather|prefer\w*|wants?|needs? to|ha(s|ve) to|should\w*|would|could|might|consider|if|meant|feels?|think|wonder\w*|can (you|we|it)|I'?d)\b|\?$/i;
const APPROVES =
  /^(?!.*\b(but|tho(ugh)?|except|only|while|half)\b).*\b(works|worked|fine|good|great|nice\w*|perfect|lgtm|love\w*)\b/i;
const OF_A_REVIEW = /\b(review\w*|comments?|feedback|nit\w*|coverage|code ?rabbit|copilot)\b/i;

/** The first sentence of a message's opening that only tells what happened. */
export function observationIn(opening: readonly Sentence[]): string | undefined {
  if (opening.some(({ plain }) => OF_A_REVIEW.test(plain))) return undefined;
  // What comes before a word of praise is what is praised.
  const unpraised = opening.slice(opening.findLastIndex(({ plain }) => APPROVES.test(plain)) + 1);
  const onlyTells = ({ plain }: Sentence): boolean =>
    OBSERVES.test(plain) && ![WISHES, REQUESTS].some((each) => each.test(plain));
  return unpraised.find(onlyTells)?.text;
}
