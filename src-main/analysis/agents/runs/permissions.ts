import type { Call, PermissionStep, Result, Step } from './steps.ts';

/** Whether a call was allowed, as far as the log tells. */
export type Permission =
  | { readonly state: 'unrecorded' }
  | {
      readonly state: PermissionStep['state'];
      readonly step: PermissionStep | Result;
      readonly by: string | undefined;
    };

export function permissionOf({ result, permissions }: Call): Permission {
  const last = permissions.at(-1);
  if (result?.outcome === 'denied')
    return { state: 'denied', step: result, by: last?.state === 'denied' ? last.by : undefined };
  return last ? { state: last.state, step: last, by: last.by } : { state: 'unrecorded' };
}

/** The set phrases with which agents pass on what a person typed while refusing. */
const WORDS_IN_A_DENIAL =
  /\b(user said|user provided the following[^:\n]*|following (feedback|reason)[^:\n]*|user feedback|feedback from the user):\s*(?<words>\S[^]*)/i;
/** A choice from a menu, which the harness puts into words of its own. */
const SPEAKS_OF_THE_PERSON = /^The user (wants|has|chose|asked|would like)\b/;

/** What a person typed while they refused a call. */
export function reasonGivenIn({ outcome, text }: Result): string | undefined {
  const words = outcome === 'denied' ? WORDS_IN_A_DENIAL.exec(text)?.groups?.['words'] : undefined;
  return words && !SPEAKS_OF_THE_PERSON.test(words) ? words : undefined;
}

/** A message, an answer to the agent's question, a grant, or words inside a denial. */
export function isPersonSpeaking(step: Step): boolean {
  if (step.type === 'message') return step.speaker === 'person';
  if (step.type === 'permission') return step.state === 'granted';
  if (step.type !== 'result') return false;
  const answersAQuestion = step.outcome === 'ok' && step.call?.meaning.does === 'ask';
  return answersAQuestion || reasonGivenIn(step) !== undefined;
}
