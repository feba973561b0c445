import { once } from '../../../../model/once.ts';
import { handBacksOf, type HandBack } from '../../runs/hand-backs.ts';
import { reasonGivenIn } from '../../runs/permissions.ts';
import type { Message, Result, Run, Step } from '../../runs/steps.ts';
import { ASKS_FOR_SIGNS, PROBES } from './agents-words.ts';
import {
  complaintIn,
  correctionIn,
  isPlain,
  openingOf,
  typedIn,
  type Complaint,
} from './complaint.ts';
import { deliveriesAmong, deliveryAtFault, hasCodeSwitched } from './handed-back.ts';
import * as english from './persons-words.ts';
import { Reaction } from './reaction.ts';

/** What a person said against an agent's work. */
export interface Answer {
  readonly step: Message | Result;
  readonly quote: string;
  /** The quote and what was typed after it, which often says what fails. */
  readonly inFull: string;
  /**
   * `failure`: the work that was handed back fails. `mishap`: the same, but it was expected, or
   * is put down to something else. `concession`: the agent grants the person's point.
   * `refusal`: a call is rejected, with a reason.
   */
  readonly type: 'failure' | 'mishap' | 'correction' | 'concession' | 'refusal';
  /** The hand-back that it answers. */
  readonly handBack: HandBack | undefined;
}

/** A person's message, among what came before and after it. */
interface Exchange {
  readonly step: Message;
  readonly typed: string;
  readonly run: Run;
  readonly earlier: readonly HandBack[];
  readonly reaction: Reaction;
}

type Reading = Pick<Answer, 'quote' | 'type' | 'handBack'>;

/** After so many hand-backs with no edit, the talk has moved on from the work. */
const TURNS_REMEMBERED = 3;
/** Work may be tried only much later. Then the files that are mended must show that it was at fault. */
const TURNS_SUSPECTED = 10;

/** Whether anything suggests that a reported failure is not one of the work that was handed back. */
function isInDoubt({ step, typed, run, reaction }: Exchange, handBack: HandBack): boolean {
  return (
    [english.NOT_THE_AGENTS, english.ACCEPTS, english.NEW_TASK].some((each) =>
      each.test(openingOf(typed)),
    ) ||
    [PROBES, ASKS_FOR_SIGNS].some((each) => each.test(handBack.words)) ||
    reaction.disowns ||
    hasCodeSwitched(run, handBack, step)
  );
}

/** "That name doesn't work" may be a matter of taste, and a failure that needs no change lay elsewhere. */
function neededRepair({ form }: Complaint, reaction: Reaction): boolean {
  return (
    reaction.owns || !(reaction.changedNothing || (form !== 'pasted' && reaction.spokeOfNoFault))
  );
}

/** The hand-back that a complaint is of, and whether that is more than a guess. */
function workComplainedOf(
  complaint: Complaint,
  { typed, run, earlier, reaction }: Exchange,
): { handBack: HandBack; isSure: boolean } | undefined {
  const { quote } = complaint;
  const recurs = english.RECURS.test(quote);
  const recent = deliveriesAmong(run, earlier, TURNS_REMEMBERED * (recurs ? 2 : 1));
  // A failing check, or a fault that is still there, answers what was said last.
  const isOfTheLatest = isPlain(complaint) && (recurs || english.OF_A_CHECK.test(quote));
  const { repaired } = reaction;
  const suspects =
    isOfTheLatest && recent.length > 0 ? recent : deliveriesAmong(run, earlier, TURNS_SUSPECTED);
  const atFault = deliveryAtFault(suspects, typed, repaired);
  if (atFault) return { handBack: atFault.handBack, isSure: true };
  const handBack = recent.at(-1)?.handBack;
  // Where the repair lay in files that the agent had not touched, so did the fault.
  const follows = isPlain(complaint) && handBack === earlier.at(-1) && repaired.size === 0;
  return handBack && { handBack, isSure: isOfTheLatest || follows || reaction.owns };
}

/** The less plain the person's words, the more must the agent's show that they report a fault. */
function isBorneOut(complaint: Complaint, reaction: Reaction): boolean {
  const { form } = complaint;
  if (form === 'foreign') return reaction.repaired.size > 0;
  return isPlain(complaint) || reaction.diagnoses || (form === 'symptom' && reaction.mends);
}

function asFailure(exchange: Exchange): Reading | undefined {
  const { typed, reaction } = exchange;
  const complaint = complaintIn(typed);
  if (!complaint || !isBorneOut(complaint, reaction)) return undefined;
  const { handBack, isSure } = workComplainedOf(complaint, exchange) ?? {};
  if (!handBack || !(isSure || isPlain(complaint))) return undefined;
  const isCertain = isSure && !isInDoubt(exchange, handBack) && neededRepair(complaint, reaction);
  return { quote: complaint.quote, type: isCertain ? 'failure' : 'mishap', handBack };
}

function asCorrection({ typed, earlier, reaction }: Exchange): Reading | undefined {
  const [quote, handBack] = [correctionIn(typed), earlier.at(-1)];
  if (quote) return { quote, type: 'correction', handBack };
  return reaction.concedes ? { quote: openingOf(typed), type: 'concession', handBack } : undefined;
}

function answerIn(step: Message, run: Run, earlier: readonly HandBack[]): Answer | undefined {
  const typed = typedIn(step);
  if (typed === '') return undefined;
  const exchange = { step, typed, run, earlier, reaction: new Reaction(step, run) };
  const read = asFailure(exchange) ?? asCorrection(exchange);
  return read && { ...read, step, inFull: typed.slice(Math.max(0, typed.indexOf(read.quote))) };
}

function refusalIn(step: Step): Answer | undefined {
  if (step.type !== 'result') return undefined;
  const quote = reasonGivenIn(step);
  return quote ? { step, quote, inFull: quote, type: 'refusal', handBack: undefined } : undefined;
}

export const answersOf = once((run: Run): readonly Answer[] => {
  if (run.parent) return [];
  const byStep = new Map<Step, HandBack>(handBacksOf(run).map((each) => [each.step, each]));
  const earlier: HandBack[] = [];
  const answers: Answer[] = [];
  let hasAgentActed = false;
  for (const step of run.steps) {
    const [handBack, refusal] = [byStep.get(step), refusalIn(step)];
    if (handBack) earlier.push(handBack);
    if (refusal) answers.push(refusal);
    hasAgentActed ||= step.type === 'call' || handBack !== undefined;
    if (step.type !== 'message' || step.speaker !== 'person' || !hasAgentActed) continue;
    const answer = answerIn(step, run, earlier);
    // A person may send the same words again after an interruption.
    const last = answers.at(-1);
    const isRepeat =
      answer?.quote === last?.quote &&
      (last?.step.position ?? 0) > (earlier.at(-1)?.step.position ?? -1);
    if (answer && !isRepeat) answers.push(answer);
  }
  return answers;
});

export function isOfFailure({ type }: Answer): boolean {
  return type === 'failure' || type === 'mishap';
}
