import { posix } from 'node:path';
import { textOf } from '../../../model/json/json.ts';
import { valuesAt } from '../../../model/json/path.ts';
import { excerpt } from '../../../model/excerpt.ts';
import type { StoryPart } from '../../audit/finding.ts';
import type { Told } from '../../audit/check.ts';
import { accessesOf } from '../files/accesses.ts';
import { handBackAfter } from '../runs/hand-backs.ts';
import { promptBefore } from '../runs/prompts.ts';
import { requestBefore, requestsOf, type Request } from '../runs/requests.ts';
import type { Call, Placed, Run } from '../runs/steps.ts';

const QUOTED_CHARACTERS = 240;
const SHORTEST_LEAD = 20;
/** The arguments that hold what an agent puts to the person. */
const POSED = ['plan', 'question', 'questions.question'];

const THOUGHT_MARKS = /<\/?think>|^THOUGHT: /g;

const BARE_ASSENT =
  /^\W*((y|yes|yep|yeah|ok(ay)?|sure|exactly|please|go ahead|continue|proceed|(let['’]?s )?(do|implement) (it|that|this)|option \w|\d)\b\W*)+$/i;

export function sentencesOf(text: string): string[] {
  return text.split(/(?<=[.!?])\s+|\n+/).filter((sentence) => /\p{L}/u.test(sentence));
}

/** One passage of a story, or none where there is nothing to quote. */
export function passage(part: StoryPart, at: Placed | undefined, words?: string): Told<Placed>[] {
  const quote = excerpt(words ?? at?.text ?? '', QUOTED_CHARACTERS);
  return at && quote ? [{ part, at, quote }] : [];
}

/** A bare "yes" follows the last request that says what the talk is of. */
export function asked(run: Run, step: Placed): Told<Placed>[] {
  const latest = requestBefore(run, step);
  const isBare = ({ words }: Request): boolean => BARE_ASSENT.test(words);
  const subject =
    latest && isBare(latest)
      ? requestsOf(run).findLast(
          (each) => each.step.position < latest.step.position && !isBare(each),
        )
      : undefined;
  return [subject, latest].flatMap((each) => passage('asked', each?.step, each?.words));
}

/** A message up to its first table or block of code, which cannot be read on one line. */
export function leadingProse(words: string): string {
  const end = words.search(/\n\s*(```|\|)/);
  return end < SHORTEST_LEAD ? words : words.slice(0, end);
}

/** What the agent said as it made a call. */
export function announced({ steps }: Run, call: Call): Told<Placed>[] {
  for (let at = call.position - 1; at >= 0; at--) {
    const step = steps[at];
    if (step?.type === 'result') break;
    if (step?.type !== 'message') continue;
    if (step.speaker !== 'model') break;
    return passage(
      'said',
      step,
      sentencesOf(step.text.replace(THOUGHT_MARKS, '\n')).slice(-2).join(' '),
    );
  }
  return [];
}

/** A call as a person would name it: its command, its files or its question, or else its arguments. */
function wordsOf(call: Call): string {
  if (call.script?.text) return call.script.text;
  const files = accessesOf(call).map(({ path }) => posix.basename(path));
  if (files.length > 0) return `${call.tool} ${files.join(', ')}`;
  const posed =
    call.meaning.does === 'ask' ? POSED.flatMap((path) => valuesAt(call.arguments, path)) : [];
  const named = Object.entries(call.arguments).map(([name, value]) => `${name}: ${textOf(value)}`);
  return posed.map(textOf).join(' ') || `${call.tool} ${named.join(', ') || call.text}`;
}

export function shown(call: Call, words = wordsOf(call)): Told<Placed>[] {
  return passage('shown', call, words);
}

/** How the agent reported on the turn in which it took a step. */
export function reported(run: Run, step: Placed): Told<Placed>[] {
  const handBack = handBackAfter(run, step);
  const isOfItsTurn = handBack && promptBefore(run, handBack.step) === promptBefore(run, step);
  return isOfItsTurn ? passage('outcome', handBack.step, leadingProse(handBack.words)) : [];
}
