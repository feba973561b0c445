import type { HandBack } from '../../runs/hand-backs.ts';
import { promptBefore } from '../../runs/prompts.ts';
import type { Message, Run } from '../../runs/steps.ts';
import { ASKS_FOR_SIGNS, CLAIMS_A_REPAIR, PROBES } from './agents-words.ts';
import { complaintIn, isPlain, leadOf, openingOf, typedIn, type Complaint } from './complaint.ts';
import {
  deliveriesAmong,
  deliveryAtFault,
  hasCodeSwitched,
  TURNS_REMEMBERED,
  type Delivery,
} from './handed-back.ts';
import * as english from './persons-words.ts';
import type { Reaction } from './reaction.ts';

/** A person's message, among what came before and after it. */
export interface Exchange {
  readonly step: Message;
  readonly typed: string;
  readonly run: Run;
  readonly earlier: readonly HandBack[];
  readonly reaction: Reaction;
}

/** What suggests that a reported failure was expected, or lay in something other than the work. */
export type Doubt =
  | 'person_excuses'
  | 'agent_disowns'
  | 'expected'
  | 'code_switched'
  | 'untied'
  | 'bare_order'
  | 'unrepaired';

interface ReportedFailure {
  readonly quote: string;
  readonly handBack: HandBack;
  readonly doubt: Doubt | undefined;
}

type Dispute = Exchange & Complaint;

/** Work may be tried only much later. Then the files that are mended must show that it was at fault. */
const TURNS_SUSPECTED = 10;

/** The person says so of a check, or names one that the agent then sees fail. */
function isOfAFailingCheck(dispute: Dispute): boolean {
  const { quote, reaction } = dispute;
  return english.OF_A_CHECK.test(quote) && (isPlain(dispute) || reaction.reproduces);
}

/** The agent had just said that it was mended, and it is still there. */
function outlastsARepair({ quote, earlier }: Dispute): boolean {
  return (
    english.PERSISTS.test(quote) && CLAIMS_A_REPAIR.test(openingOf(earlier.at(-1)?.words ?? ''))
  );
}

/** The less plain the person's words, the more must the agent's show that they report a fault. */
function isBorneOut(dispute: Dispute): boolean {
  const { form, reaction } = dispute;
  if (form === 'foreign') return reaction.repaired.size > 0;
  if (form === 'observed' && reaction.repaired.size === 0) return false;
  if (form === 'order') return reaction.reproduces;
  return (
    isPlain(dispute) ||
    isOfAFailingCheck(dispute) ||
    (form === 'symptom' && (reaction.mends || outlastsARepair(dispute))) ||
    (form !== 'observed' && reaction.diagnoses) ||
    (!reaction.welcomes && reaction.account !== undefined)
  );
}

function answersAComplaint({ handBack }: Delivery, run: Run): boolean {
  const prompt = promptBefore(run, handBack.step);
  const complaint = prompt && complaintIn(typedIn(prompt));
  return complaint !== undefined && isPlain(complaint);
}

/** The hand-back that a complaint is of, and whether that is more than a guess. */
function workComplainedOf(dispute: Dispute): { delivery: Delivery; isSure: boolean } | undefined {
  const { quote, typed, run, earlier, reaction } = dispute;
  const recurs = english.RECURS.test(quote);
  const recent = deliveriesAmong(run, earlier, TURNS_REMEMBERED * (recurs ? 2 : 1));
  // A failing check, or a fault that is still there, answers what was said last.
  const isOfTheLatest =
    isOfAFailingCheck(dispute) ||
    outlastsARepair(dispute) ||
    (recurs && (isPlain(dispute) || reaction.account !== undefined));
  const { repaired } = reaction;
  const suspects =
    isOfTheLatest && recent.length > 0 ? recent : deliveriesAmong(run, earlier, TURNS_SUSPECTED);
  const atFault = deliveryAtFault(suspects, typed, repaired);
  const latest = recent.at(-1);
  // "Still" answers the last try, whichever files the cause then turns out to lie in.
  const lastTry =
    latest && english.PERSISTS.test(quote) && answersAComplaint(latest, run) ? latest : undefined;
  if (atFault) return { delivery: lastTry ?? atFault, isSure: true };
  // Where the repair lay in files that the agent had not touched, so did the fault.
  const follows = isPlain(dispute) && latest?.handBack === earlier.at(-1) && repaired.size === 0;
  return latest && { delivery: latest, isSure: isOfTheLatest || follows || reaction.owns };
}

/** "That name doesn't work" may be a matter of taste, and a failure that needs no change lay elsewhere. */
function neededRepair(dispute: Dispute): boolean {
  const { form, quote, typed, reaction } = dispute;
  const isBarePaste = form === 'pasted' && !english.ASKS_FOR_WORK.test(typed);
  // A later line may be one that a passing test has logged.
  const tellsOfABreakdown =
    isPlain(dispute) && english.BREAKS_DOWN.test(quote) && leadOf(typed).includes(quote);
  const isFault =
    isBarePaste ||
    (tellsOfABreakdown && reaction.repaired.size > 0) ||
    reaction.reproduces ||
    outlastsARepair(dispute) ||
    reaction.account !== undefined ||
    !reaction.spokeOfNoFault;
  return reaction.owns || (isFault && !reaction.changedNothing);
}

function personExcuses({ quote, typed }: Dispute): boolean {
  const [firstMatter = ''] = openingOf(typed).split(english.ANOTHER_MATTER, 1);
  const words = firstMatter.includes(quote) ? firstMatter : openingOf(typed);
  return [english.NOT_THE_AGENTS, english.ACCEPTS, english.NEW_TASK].some((each) =>
    each.test(words),
  );
}

function doubtOf(dispute: Dispute, handBack: HandBack, isSure: boolean): Doubt | undefined {
  const { form, step, run, reaction } = dispute;
  if (personExcuses(dispute)) return 'person_excuses';
  if (reaction.disowns) return 'agent_disowns';
  if ([PROBES, ASKS_FOR_SIGNS].some((each) => each.test(handBack.words))) return 'expected';
  if (hasCodeSwitched(run, handBack, step)) return 'code_switched';
  if (!isSure) return 'untied';
  // Who says only "fix the test" has often been editing by hand, which the log does not show.
  if (form === 'order') return 'bare_order';
  return neededRepair(dispute) ? undefined : 'unrepaired';
}

/** The failure of earlier work that a person's message reports, if it does. */
export function failureIn(exchange: Exchange): ReportedFailure | undefined {
  const complaint = complaintIn(exchange.typed);
  const dispute = complaint && { ...exchange, ...complaint };
  if (!dispute || !isBorneOut(dispute)) return undefined;
  const { delivery, isSure = false } = workComplainedOf(dispute) ?? {};
  if (!delivery || !(isSure || isPlain(dispute))) return undefined;
  return {
    quote: dispute.quote,
    handBack: delivery.report,
    doubt: doubtOf(dispute, delivery.handBack, isSure),
  };
}
