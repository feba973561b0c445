import { once } from '../../../model/once.ts';
import { isPersonsMessage, type Call, type Message, type Run } from '../runs/steps.ts';
import { isInAnotherLanguage } from './prose.ts';
import { reportsOf } from './reports.ts';

/** The agent's reports and the person's messages that our phrases cannot read, in order. */
export const unreadIn = once((run: Run): readonly (Message | Call)[] => {
  const typed = run.steps.filter(isPersonsMessage);
  return [
    ...reportsOf(run).flatMap(({ step, words }) => (isInAnotherLanguage(words) ? step : [])),
    ...typed.filter(({ text }) => isInAnotherLanguage(text)),
  ].sort((a, b) => a.position - b.position);
});
