import { partitionPoint } from '../../../../model/partition-point.ts';
import { changesUnnamed } from '../../files/unnamed.ts';
import { handBacksOf, type HandBack } from '../../runs/hand-backs.ts';
import {
  isAgentsStep,
  isPersonsMessage,
  precedes,
  type Message,
  type Run,
  type Step,
} from '../../runs/steps.ts';
import { isInAnotherLanguage } from '../prose.ts';
import { workOf } from '../work.ts';
import { accountIn } from './account.ts';
import * as english from './agents-words.ts';
import { openingOf } from './complaint.ts';
import { delivers, filesChanged } from './handed-back.ts';
import { DIAGNOSES_ABROAD } from './other-languages.ts';
import { failuresSeen, type Reproduction } from './reproduction.ts';

/** An agent may ask before it repairs. */
const TURNS_TO_REPAIR = 2;

const repliesAmong = (steps: readonly Step[]): Message[] =>
  steps.filter((step) => step.type === 'message').filter(({ speaker }) => speaker === 'model');

const wordsOf = ({ text }: Message): string => text.replaceAll('’', "'");

/** What an agent gave as the cause of a fault. */
export interface Account {
  readonly step: Message;
  readonly quote: string;
}

/** What an agent made of a person's message: the second witness to a failure. */
export class Reaction {
  readonly #message: Message;
  readonly #run: Run;
  /** Until the person spoke again. */
  readonly #replies: readonly Message[];
  /** Its first edit in that turn, or else the turn's last step. */
  readonly #startOfRepair: Step;
  readonly #handBacks: readonly HandBack[];
  #accounts: readonly Account[] | undefined;
  #reproductions: readonly Reproduction[] | undefined;
  #repaired: ReadonlySet<string> | undefined;

  constructor(message: Message, run: Run) {
    const [{ steps }, handBacks] = [run, handBacksOf(run)];
    let end = message.position + 1;
    // A person may send several messages before the agent answers them all.
    while (end < steps.length && !isAgentsStep(steps[end])) end++;
    while (end < steps.length && !isPersonsMessage(steps[end])) end++;
    const first = partitionPoint(
      handBacks.length,
      (at) => (handBacks[at]?.step.position ?? 0) < message.position,
    );
    this.#message = message;
    this.#run = run;
    this.#replies = repliesAmong(steps.slice(message.position, end));
    const last = steps[end - 1] ?? message;
    this.#startOfRepair = workOf(run).writes.between(message, last)[0]?.call ?? last;
    this.#handBacks = handBacks.slice(first, first + TURNS_TO_REPAIR);
  }

  get agrees(): boolean {
    return this.#opensWith(english.AGREES);
  }

  get admitsAnError(): boolean {
    return this.#opensWith(english.ADMITS_AN_ERROR);
  }

  get welcomes(): boolean {
    return this.#opensWith(english.WELCOMES);
  }

  get account(): Account | undefined {
    this.#accounts ??= this.#ofTheMessage.flatMap((step) => {
      const isFirst = step === this.#replies[0] && precedes(step, this.#startOfRepair);
      const quote = accountIn(openingOf(step.text), isFirst);
      return quote ? { step, quote } : [];
    });
    return this.#accounts[0];
  }

  /** Before it changed anything, it saw a check fail. */
  get reproduces(): boolean {
    return this.reproductions.length > 0;
  }

  get reproductions(): readonly Reproduction[] {
    return (this.#reproductions ??= failuresSeen(this.#run, this.#message, this.#startOfRepair));
  }

  get diagnoses(): boolean {
    return this.#saysOfTheMessage(english.DIAGNOSES, DIAGNOSES_ABROAD);
  }

  get mends(): boolean {
    return this.#saysOfTheMessage(english.MENDS);
  }

  get owns(): boolean {
    return this.#replies.some((reply) => english.OWNS.test(wordsOf(reply)));
  }

  get disowns(): boolean {
    return this.#replies.some((reply) => english.DISOWNS.test(openingOf(wordsOf(reply))));
  }

  /** The files that it changed in its next turn. */
  get repaired(): ReadonlySet<string> {
    return (this.#repaired ??= filesChanged(this.#run, this.#message, this.#endOfTurn));
  }

  /** The same, also where a script did not name them. */
  get changedFiles(): boolean {
    const calls = workOf(this.#run).calls.between(this.#message, this.#endOfTurn);
    return this.repaired.size > 0 || calls.some(changesUnnamed);
  }

  /** It has answered in full, and neither then nor in its next turn spoke of a fault. */
  get spokeOfNoFault(): boolean {
    const last = this.#handBacks.at(-1)?.step;
    if (!last) return false;
    const said = repliesAmong(this.#run.steps.slice(this.#message.position, last.position + 1));
    return !said
      .map(wordsOf)
      .some((words) => english.REPAIRS.test(words) || isInAnotherLanguage(words));
  }

  /** It has answered in full, and neither then nor in its next turn changed anything. */
  get changedNothing(): boolean {
    const last = this.#handBacks.at(-1)?.step;
    return (
      last !== undefined &&
      filesChanged(this.#run, this.#message, last).size === 0 &&
      !workOf(this.#run)
        .calls.between(this.#message, last)
        .some(
          (each) => delivers(each) || changesUnnamed(each) || each.call.meaning.does === 'delegate',
        )
    );
  }

  get #endOfTurn(): Step {
    return this.#handBacks[0]?.step ?? this.#run.steps.at(-1) ?? this.#message;
  }

  /** Once it is at work, an agent meets faults of its own making. So its words in between do not count. */
  get #ofTheMessage(): Message[] {
    const last = this.#replies.at(-1);
    return this.#replies.filter((step) => step === last || precedes(step, this.#startOfRepair));
  }

  #saysOfTheMessage(...phrases: readonly RegExp[]): boolean {
    const said = this.#ofTheMessage.map(wordsOf);
    return phrases.some((phrase) => said.some((words) => phrase.test(words)));
  }

  #opensWith(phrase: RegExp): boolean {
    return this.#replies.slice(0, 1).some((reply) => phrase.test(wordsOf(reply)));
  }
}
