import { once } from '../../../model/once.ts';
import { textArgument } from '../tools/arguments.ts';
import type { Call, Message, Placed, Run, Step } from './steps.ts';

/** The message with which an agent ends its turn to a person or a parent, or its submission. */
export interface HandBack {
  readonly step: Message | Call;
  readonly words: string;
  /** False where the admitted log merely ends with it, and nothing says that the turn did. */
  readonly isCertain: boolean;
}

const TURN_ENDS = ['end_turn', 'final_answer', 'stop', 'stop_sequence'];
const TURN_GOES_ON = /tool|function|commentary|max_tokens|length|pause/;
export const INTERRUPTION = /^\s*(\[Request interrupted|<turn_aborted)/;
const SUBMISSION = /\b(COMPLETE_TASK_AND_SUBMIT|MINI_SWE_AGENT)_FINAL_OUTPUT\b/;
/** A harness may take a first submission only as a wish to submit. */
const ASKS_AGAIN = /Are you sure you want to mark the task as complete/;
const NEXT_ACTION =
  /\b(let me(?! know)|let['’]s|I['’]ll|I will|I need to|I should|I(['’]m| am) (now |going to|\w+ing\b))/i;
/** After a list or several paragraphs, "Now …" tells what the code does. */
const TURNS_TO_NEXT = /^\W*(now|next|need to)\b/i;
const LINES_OF_A_REMARK = 3;
const OFFER = /\b(if|once|when|unless|want|would you)\b|\?/i;

/** "Let me check if it builds" leaves nothing to the person. */
const SETS_TO_WORK = /^\W*((now|next|first|so|but),? )?let me (?!know)[^?]*$/i;

/** Logs write an agent's words before the call that they announce. */
function announcesMore(text: string): boolean {
  const ending = text.trimEnd().slice(-400);
  const lastSentence = ending.split(/[.!]\s+|\n/).at(-1) ?? '';
  const isRemark = text.trim().split('\n').length <= LINES_OF_A_REMARK;
  const looksAhead =
    NEXT_ACTION.test(lastSentence) || (isRemark && TURNS_TO_NEXT.test(lastSentence));
  const isOffer = OFFER.test(lastSentence) && !SETS_TO_WORK.test(lastSentence);
  return /(:|\.\.\.|…)$/.test(ending) || (looksAhead && !isOffer);
}

/** What followed a model's message: more of the same turn, somebody else's words, or nothing yet. */
function sequelOf(message: Message, steps: readonly Step[]): 'more' | 'reply' | 'notice' | 'end' {
  for (let at = message.position + 1; at < steps.length; at++) {
    const next = steps[at];
    if (next?.type === 'call' || next?.type === 'intent') return 'more';
    if (next?.type !== 'message') continue;
    if (next.speaker === 'model' || INTERRUPTION.test(next.text)) return 'more';
    return next.speaker === 'person' ? 'reply' : 'notice';
  }
  return 'end';
}

function spoken(message: Message, { steps }: Run): HandBack | undefined {
  const { speaker, text, stopReason, isFailure } = message;
  if (speaker !== 'model' || isFailure || text.trim() === '' || TURN_GOES_ON.test(stopReason))
    return undefined;
  const sequel = sequelOf(message, steps);
  if (sequel === 'more') return undefined;
  const isCertain = TURN_ENDS.includes(stopReason) || (sequel === 'reply' && !/:\s*$/.test(text));
  return isCertain || !announcesMore(text) ? { step: message, words: text, isCertain } : undefined;
}

function submitted(call: Call, { calls }: Run): HandBack | undefined {
  const isSubmission =
    call.meaning.does === 'submit' ||
    call.script?.commands.some(
      ({ program, args }) =>
        program === 'submit' || (program === 'echo' && SUBMISSION.test(args.join(' '))),
    );
  const wasAskedAgain = isSubmission && ASKS_AGAIN.test(call.result?.text ?? '');
  if (!isSubmission || (wasAskedAgain && call !== calls.at(-1))) return undefined;
  const words = textArgument(call.arguments, 'message', 'result', 'answer', 'summary') ?? '';
  return { step: call, words, isCertain: true };
}

export const handBacksOf = once((run: Run): readonly HandBack[] =>
  run.steps.flatMap((step) => {
    if (step.type === 'call') return submitted(step, run) ?? [];
    return (step.type === 'message' && spoken(step, run)) || [];
  }),
);

/** The first hand-back after a step, which is of a later turn if the person cut this one short. */
export function handBackAfter(run: Run, { position }: Placed): HandBack | undefined {
  return handBacksOf(run).find(({ step }) => step.position >= position);
}

/** A hand-back's words. Those of a bare submission are in the message that came with it. */
export function spokenAt(handBack: HandBack, { steps }: Run): Pick<HandBack, 'step' | 'words'> {
  if (handBack.words !== '') return handBack;
  const before = steps.slice(0, handBack.step.position);
  const step = before.findLast(({ type }) => type === 'message' || type === 'result');
  return step?.type === 'message' && step.speaker === 'model'
    ? { step, words: step.text }
    : handBack;
}
