/** One sentence of a message, outside its code blocks and quoted passages. */
export interface Sentence {
  /** As it was written. */
  readonly text: string;
  readonly start: number;
  /** Without Markdown, and without the words that it quotes. Code keeps its backticks. */
  readonly plain: string;
  /** The heading, or the line that ends in a colon, under which it stands. */
  readonly heading: string;
}

const FENCE = /^\s*(```|~~~)/;
/** A list's or a heading's mark, or the label with which some harnesses have each reply open. */
const MARKER = /^\s*(?:(?:[-*+•]|\d+[.)]|#+|THOUGHT:)\s+)*/;
const SENTENCE = /\S(?:`[^`]*`|[^.!?]|[.!?]+(?=[^\s.!?]))*[.!?]*/g;
const HEADING = /^\s*(#|\*\*[^*]+\*\*:?\s*$)|:\**\s*$/;
const LISTED = /^\s*([-*+•|✅✓✔]|\d+[.)])/;
/** A line that was broken at a margin, as in a commit message, and goes on in the next. */
const WRAP = /\n(?= {0,4}(?:[a-z(]|`[^`]))(?<=^.{55,110}[\w,'`)]\n)/gm;
const END_OF_THOUGHT = '</think>';
const LONGEST_LINE = 2000;

function plainOf(text: string): string {
  return text
    .replace(/\[([^[\]]*)\]\([^()]*\)/g, '$1')
    .replace(/\*+|\uFE0F/g, '')
    .replace(/[‘’]/g, "'")
    .replace(/["“][^"“”]*["”]/g, '""');
}

/** What stands between backticks is no word of the sentence. */
export const withoutCode = (plain: string): string => plain.replace(/`[^`]*`/g, '``');

/** `mayMatter` spares the work of splitting a line that cannot hold what is looked for. */
export function* sentencesIn(words: string, mayMatter = /\S/): Generator<Sentence> {
  // Some models write their reasoning into the message.
  const thought = words.includes(END_OF_THOUGHT)
    ? words.lastIndexOf(END_OF_THOUGHT) + END_OF_THOUGHT.length
    : 0;
  let [next, isCode, heading] = [thought, false, ''];
  for (const whole of words.slice(thought).replace(WRAP, ' ').split('\n')) {
    const [offset, line] = [next, whole.slice(0, LONGEST_LINE)];
    next += whole.length + 1;
    if (FENCE.test(line)) isCode = !isCode;
    if (isCode || FENCE.test(line) || /^\s*(>|$)/.test(line)) continue;
    const isHeading = HEADING.test(line);
    if (!LISTED.test(line) && (isHeading || !heading.startsWith('#'))) heading = '';
    const marker = MARKER.exec(line)?.[0].length ?? 0;
    if (mayMatter.test(line))
      for (const { 0: found, index } of line.slice(marker).matchAll(SENTENCE)) {
        const [start, joined] = [offset + marker + index, found.trimEnd()];
        const text = words.slice(start, start + joined.length);
        yield { text, start, plain: plainOf(joined), heading };
      }
    if (isHeading && (heading === '' || !LISTED.test(line))) heading = line.trim();
  }
}

const wordsIn = (list: string): Set<string> => new Set(list.split(/\s+/));

const ENGLISH = wordsIn(`the and is are was were to of it that this with for not now you can all be
  have has from but please still we on or if when what why how`);
/** Small words of other languages in Latin letters, which English lacks. */
const FOREIGN =
  wordsIn(`el los las que por para con una del está pero todos sigue não uma com os foi mas
  les des est une pas dans avec sont tous et der das und nicht ist sind ein eine alle noch auf wurde
  che non sono della gli tutti het een niet zijn och inte att är nie się jest bir için ve yang dan
  tidak sudah không của và đã`);
const SAMPLE_CHARACTERS = 1500;

/** Our phrases are English. Code, paths and a few words are no language. */
export function isInAnotherLanguage(words: string): boolean {
  const prose = words
    .slice(0, SAMPLE_CHARACTERS)
    .replace(/```[^]*?(```|$)|`[^`]*`/g, ' ')
    .toLowerCase();
  const small = prose.split(/[\s,;!?]+/);
  const english = small.filter((word) => ENGLISH.has(word)).length;
  const otherLetters = prose.match(/[^\P{L}\p{Script=Latin}]/gu)?.length ?? 0;
  const foreign = new Set(small).intersection(FOREIGN).size;
  return otherLetters >= 4 + 6 * english || foreign >= 2 + english;
}
