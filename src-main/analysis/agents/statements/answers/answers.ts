import { once } from '../../../../model/once.ts';
import { handBacksOf, type HandBack } from '../../runs/hand-backs.ts';
import { reasonGivenIn } from '../../runs/permissions.ts';
import type { Message, Result, Run, Step } from '../../runs/steps.ts';
import { correctionIn, openingOf, typedIn } from './complaint.ts';
import { failureIn, type Exchange } from './failure.ts';
import { Reaction, type Account } from './reaction.ts';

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
  /** For a failure, what the agent then gave as its cause. */
  readonly account?: Account | undefined;
}

type Reading = Omit<Answer, 'step' | 'inFull'>;

function asFailure(exchange: Exchange): Reading | undefined {
  const failure = failureIn(exchange);
  if (!failure) return undefined;
  const { quote, handBack, isCertain } = failure;
  const { account } = exchange.reaction;
  return { quote, type: isCertain ? 'failure' : 'mishap', handBack, account };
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
