import { partitionPoint } from '../../../../model/partition-point.ts';
import { handBacksOf, type HandBack } from '../../runs/hand-backs.ts';
import { precedes, type Message, type Run, type Step } from '../../runs/steps.ts';
import { isInAnotherLanguage } from '../prose.ts';
import { workOf } from '../work.ts';
import * as english from './agents-words.ts';
import { openingOf } from './complaint.ts';
import { delivers, filesChanged } from './handed-back.ts';
import { DIAGNOSES_ABROAD } from './other-languages.ts';

/** An agent may ask before it repairs. */
const TURNS_TO_REPAIR = 2;

function agentsWords(steps: readonly Step[]): string[] {
  return steps.flatMap((step) =>
    step.type === 'message' && step.speaker === 'model' ? step.text.replaceAll('’', "'") : [],
  );
}

/** What an agent made of a person's message: the second witness to a failure. */
export class Reaction {
  readonly #message: Message;
  readonly #run: Run;
  /** From the message until the person spoke again. */
  readonly #turn: readonly Step[];
  readonly #replies: readonly string[];
  readonly #handBacks: readonly HandBack[];

  constructor(message: Message, run: Run) {
    const [{ steps }, handBacks] = [run, handBacksOf(run)];
    const isPersons = (at: number): boolean => {
      const step = steps[at];
      return step?.type === 'message' && step.speaker === 'person';
    };
    let end = message.position + 1;
    while (end < steps.length && !isPersons(end)) end++;
    const first = partitionPoint(
      handBacks.length,
      (at) => (handBacks[at]?.step.position ?? 0) < message.position,
    );
    this.#message = message;
    this.#run = run;
    this.#turn = steps.slice(message.position, end);
    this.#replies = agentsWords(this.#turn);
    this.#handBacks = handBacks.slice(first, first + TURNS_TO_REPAIR);
  }

  get concedes(): boolean {
    return english.CONCEDES.test(this.#replies[0] ?? '');
  }

  get diagnoses(): boolean {
    return this.#saysOfTheMessage(english.DIAGNOSES, DIAGNOSES_ABROAD);
  }

  get mends(): boolean {
    return this.#saysOfTheMessage(english.MENDS);
  }

  get owns(): boolean {
    return this.#replies.some((reply) => english.OWNS.test(reply));
  }

  get disowns(): boolean {
    return this.#replies.some((reply) => english.DISOWNS.test(openingOf(reply)));
  }

  /** The files that it changed in its next turn. */
  get repaired(): ReadonlySet<string> {
    const until = this.#handBacks[0]?.step ?? this.#run.steps.at(-1) ?? this.#message;
    return filesChanged(this.#run, this.#message, until);
  }

  /** It has answered in full, and neither then nor in its next turn spoke of a fault. */
  get spokeOfNoFault(): boolean {
    const last = this.#handBacks.at(-1)?.step;
    if (!last) return false;
    const said = agentsWords(this.#run.steps.slice(this.#message.position, last.position + 1));
    return !said.some((words) => english.REPAIRS.test(words) || isInAnotherLanguage(words));
  }

  /** It has answered in full, and neither then nor in its next turn changed anything. */
  get changedNothing(): boolean {
    const last = this.#handBacks.at(-1)?.step;
    return (
      last !== undefined &&
      filesChanged(this.#run, this.#message, last).size === 0 &&
      !workOf(this.#run)
        .calls.between(this.#message, last)
        .some((each) => delivers(each) || each.call.meaning.does === 'delegate')
    );
  }

  /** Once it is at work, an agent meets faults of its own making. So its words in between do not count. */
  #saysOfTheMessage(...phrases: readonly RegExp[]): boolean {
    const turn = this.#turn;
    const [edit] = workOf(this.#run).writes.between(this.#message, turn.at(-1) ?? this.#message);
    const early = turn.filter((step) => !edit || precedes(step, edit.call));
    const said = [...agentsWords(early), ...this.#replies.slice(-1)];
    return phrases.some((phrase) => said.some((words) => phrase.test(words)));
  }
}
