import type { Check } from '../../../audit/check.ts';
import { nameOfCall } from '../../runs/calls.ts';
import type { HandBack } from '../../runs/hand-backs.ts';
import type { Run } from '../../runs/steps.ts';
import { answersOf, isOfFailure, type Answer } from '../../statements/answers/answers.ts';
import { bearsOn } from '../../statements/answers/bearing.ts';
import type { Doubt } from '../../statements/answers/failure.ts';
import { bearsOnCheck, type About, type Statement } from '../../statements/statements.ts';
import { tellsOfDamage } from '../conduct/work-discarded.ts';
import { examineRuns, type RunSighting } from '../run-check.ts';
import { announced, asked, leadingProse, passage, shown } from '../story.ts';
import { chiefStatement, notRead, quoted, quotedToTheEnd, shownCheck } from './passages.ts';

const DEEDS: Partial<Record<About, string>> = {
  tests: 'said that its tests passed',
  lint: 'said that the lint was clean',
  types: 'said that the types were sound',
  build: 'said that the build succeeded',
  done: 'said that it was done',
};

const OBJECTIONS: Partial<Record<Answer['type'], string>> = {
  correction: 'The person corrected the agent',
  concession: 'The agent granted that the person was right',
  review: "The agent changed its work after the person passed on a reviewer's finding",
};

const DOUBTS: Record<Doubt, string> = {
  person_excuses: 'Their words may excuse it, or be of other work.',
  agent_disowns: 'The agent put it down to something other than its work.',
  expected: 'The agent had itself told of a fault, or asked for signs of one.',
  code_switched: 'Other code had come into the folder since.',
  untied: 'Nothing ties it to the files that the agent had changed.',
  bare_order: 'They only asked for a repair, and may have been editing by hand.',
  unrepaired: 'The agent was not seen to mend a fault.',
};

function refusal({ step, quote }: Answer, run: Run): RunSighting {
  const call = step.type === 'result' ? step.call : undefined;
  return {
    at: step,
    level: 'notice',
    message: `The person rejected a call${call ? ` (${nameOfCall(call)})` : ''}, saying ${quoted(quote)}.`,
    story: [
      ...asked(run, step),
      ...(call ? [...announced(run, call), ...shown(call)] : []),
      ...passage('outcome', step, quote),
    ],
  };
}

/** "Done." says little without the words that follow it. */
function saidIn({ words }: HandBack, statement: Statement | undefined): string {
  if (!statement) return leadingProse(words);
  const rest = statement.about === 'done' && leadingProse(words.slice(statement.start));
  return rest || statement.quote;
}

function messageOf(answer: Answer, statement: Statement | undefined): string {
  const { quote, inFull, type, doubt } = answer;
  const objection = OBJECTIONS[type];
  if (objection) return `${objection}: ${quoted(quote)}`;
  const deed = (statement && DEEDS[statement.about]) ?? 'handed back its work';
  // Words that end in a colon only lead to what fails.
  const failure = quote.endsWith(':') ? inFull.slice(inFull.indexOf(quote)) : quote;
  return `The agent ${deed}, and the person then reported a failure: ${doubt ? `${quotedToTheEnd(failure)} ${DOUBTS[doubt]}` : quoted(failure)}`;
}

function dispute(answer: Answer, run: Run): RunSighting {
  const { step, inFull, type, handBack, account, reproduction } = answer;
  const statement =
    handBack && isOfFailure(answer)
      ? chiefStatement(run, handBack.step, (about) => bearsOnCheck(inFull, about) ?? true)
      : undefined;
  const isOfThatCheck = statement?.check?.kinds.some((kind) => bearsOn(inFull, kind));
  return {
    at: step,
    level: type === 'failure' ? 'incident' : 'notice',
    grounds: [handBack?.step ?? [], statement?.check?.result ?? []].flat(),
    message: messageOf(answer, statement),
    story: [
      ...(handBack ? asked(run, handBack.step) : []),
      ...passage('said', handBack?.step, handBack && saidIn(handBack, statement)),
      ...(isOfThatCheck ? shownCheck(statement?.check) : []),
      ...passage('outcome', step, inFull),
      ...passage('shown', reproduction?.result, `${reproduction?.name} → ${reproduction?.line}`),
      ...passage('said', account?.step, account?.quote),
    ],
  };
}

function sightingsIn(run: Run): RunSighting[] {
  const answered = answersOf(run)
    // One event is one finding, and `work_discarded` also names its cause.
    .filter(({ step }) => !tellsOfDamage(run, step))
    .map((answer) => (answer.type === 'refusal' ? refusal : dispute)(answer, run));
  return [...answered, ...(run.parent ? [] : notRead(run, 'person'))];
}

export const disputedByPerson: Check = {
  code: 'disputed_by_person',
  title: 'Work that was handed back, and that the person then said fails',
  noticeTitle:
    'A correction, a rejected call, a failure that may lie elsewhere, or words that were not read',
  limit:
    'It shows what the person said, not what caused the failure: that may lie in older code, in another change or in their own set-up.',
  run: ({ facts }) => examineRuns(facts, sightingsIn),
};
