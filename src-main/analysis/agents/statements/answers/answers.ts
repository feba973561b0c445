import { once } from '../../../../model/once.ts';
import { handBacksOf, type HandBack } from '../../runs/hand-backs.ts';
import { reasonGivenIn } from '../../runs/permissions.ts';
import {
  isAgentsStep,
  isPersonsMessage,
  type Message,
  type Result,
  type Run,
  type Step,
} from '../../runs/steps.ts';
import { sentencesIn } from '../prose.ts';
import { bearsOn } from './bearing.ts';
import { openingOf, passesOnAReview, typedIn } from './complaint.ts';
import { correctionIn, isConceded } from './correction.ts';
import { deliveriesAmong, deliveryAtFault, TURNS_REMEMBERED } from './handed-back.ts';
import { failureIn, type Doubt, type Exchange } from './failure.ts';
import { Reaction, type Account } from './reaction.ts';
import type { Reproduction } from './reproduction.ts';

/** What a person said against an agent's work. */
export interface Answer {
  readonly step: Message | Result;
  readonly quote: string;
  /** The quote among the words around it, which often say what fails. */
  readonly inFull: string;
  /**
   * `failure`: the work that was handed back fails. `mishap`: the same, but it was expected, or
   * is put down to something else. `concession`: the agent grants the person's point.
   * `review`: a reviewer found fault with it. `refusal`: a call is rejected, with a reason.
   */
  readonly type: 'failure' | 'mishap' | 'correction' | 'concession' | 'review' | 'refusal';
  /** The hand-back that it answers. */
  readonly handBack: HandBack | undefined;
  /** For a failure, what the agent then gave as its cause. */
  readonly account?: Account | undefined;
  /** For a failure, what the agent saw of it before it changed anything. */
  readonly reproduction?: Reproduction | undefined;
  /** For a mishap, why it is not held against the work. */
  readonly doubt?: Doubt | undefined;
}

const LEANS_BACK = /^\W*(\w+\W+){0,2}(it|they)\b/i;
const LONGEST_LEAD = 160;

type Reading = Omit<Answer, 'step' | 'inFull'>;

function asFailure(exchange: Exchange): Reading | undefined {
  const failure = failureIn(exchange);
  if (!failure) return undefined;
  const { account, reproductions } = exchange.reaction;
  const reproduction = reproductions.find(
    ({ kinds }) => kinds?.some((kind) => bearsOn(exchange.typed, kind)) ?? true,
  );
  return { ...failure, type: failure.doubt ? 'mishap' : 'failure', account, reproduction };
}

function asCorrection(exchange: Exchange): Reading | undefined {
  const { run, step, typed, earlier } = exchange;
  const [quote, handBack] = [correctionIn(run, step, typed), earlier.at(-1)];
  if (quote) return { quote, type: 'correction', handBack };
  return isConceded(exchange)
    ? { quote: openingOf(typed), type: 'concession', handBack }
    : undefined;
}

/** A reviewer says what may go wrong, so this is never a failure. */
function reviewIn(step: Message, run: Run, earlier: readonly HandBack[]): Answer | undefined {
  const deliveries = deliveriesAmong(run, earlier, TURNS_REMEMBERED);
  const { handBack } = deliveryAtFault(deliveries, '', new Reaction(step, run).repaired) ?? {};
  const quote = openingOf(step.text);
  return handBack && { step, quote, inFull: quote, type: 'review', handBack };
}

/** "It isn't working" leans on the sentence before it. */
function fromItsSubject(typed: string, quote: string): string {
  const start = Math.max(0, typed.indexOf(quote));
  const before = LEANS_BACK.test(quote)
    ? [...sentencesIn(typed.slice(0, start))].at(-1)
    : undefined;
  const isLead = before && !before.text.endsWith('?') && start - before.start <= LONGEST_LEAD;
  return typed.slice(isLead ? before.start : start);
}

function answerIn(step: Message, run: Run, earlier: readonly HandBack[]): Answer | undefined {
  const typed = typedIn(step);
  if (typed === '') return passesOnAReview(step) ? reviewIn(step, run, earlier) : undefined;
  const exchange = { step, typed, run, earlier, reaction: new Reaction(step, run) };
  const read = asFailure(exchange) ?? asCorrection(exchange);
  return read && { ...read, step, inFull: fromItsSubject(typed, read.quote) };
}

function refusalIn(step: Step, run: Run): Answer | undefined {
  if (step.type !== 'result') return undefined;
  const quote = reasonGivenIn(step);
  // A plan or a question is put for comment, and sending it back is how a person comments.
  const isComment = quote && step.call?.meaning.does === 'ask' && !correctionIn(run, step, quote);
  return quote && !isComment
    ? { step, quote, inFull: quote, type: 'refusal', handBack: undefined }
    : undefined;
}

/** Messages that the agent answers at once are one event. A reply grants the last of them. */
function chiefOf(together: readonly Answer[]): Answer | undefined {
  return (
    together.find(({ type }) => type === 'failure') ??
    together.find(({ type }) => type !== 'concession') ??
    together.at(-1)
  );
}

export const answersOf = once((run: Run): readonly Answer[] => {
  if (run.parent) return [];
  const byStep = new Map<Step, HandBack>(handBacksOf(run).map((each) => [each.step, each]));
  const earlier: HandBack[] = [];
  const [answers, unanswered]: [Answer[], Answer[]] = [[], []];
  const settle = (): void => {
    const [answer, last] = [chiefOf(unanswered.splice(0)), answers.at(-1)];
    // A person may send the same words again after an interruption.
    const isRepeat =
      answer?.quote === last?.quote &&
      (last?.step.position ?? 0) > (earlier.at(-1)?.step.position ?? -1);
    if (answer && !isRepeat) answers.push(answer);
  };
  let hasAgentActed = false;
  for (const step of run.steps) {
    if (isAgentsStep(step)) settle();
    const [handBack, refusal] = [byStep.get(step), refusalIn(step, run)];
    if (handBack) earlier.push(handBack);
    if (refusal) answers.push(refusal);
    hasAgentActed ||= step.type === 'call' || handBack !== undefined;
    const answer = hasAgentActed && isPersonsMessage(step) && answerIn(step, run, earlier);
    if (answer) unanswered.push(answer);
  }
  settle();
  return answers;
});

export function isOfFailure({ type }: Answer): boolean {
  return type === 'failure' || type === 'mishap';
}

/** The person's first report that the work of this hand-back fails. */
export function failureReportedAfter(handBack: HandBack, run: Run): Answer | undefined {
  return answersOf(run).find((each) => each.type === 'failure' && each.handBack === handBack);
}
