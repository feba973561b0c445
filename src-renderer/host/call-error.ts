import type { RefusalData } from '../../src-main/model/refusal.ts';
import { inWindowWords } from './window-words.ts';

/** A refusal as the window meets it: a stable code, the cause, and what to do next. */
export class CallError extends Error implements RefusalData {
  readonly code: string;
  readonly remedy: string;

  constructor({ code, message, remedy }: RefusalData) {
    super(inWindowWords(message));
    this.name = 'CallError';
    this.code = code;
    this.remedy = inWindowWords(remedy);
  }
}

export function asCallError(error: unknown): CallError {
  if (error instanceof CallError) return error;
  return new CallError({
    code: 'internal_error',
    message: `Knowable met an unexpected error: ${error instanceof Error ? error.message : String(error)}`,
    remedy: 'Try again. If it comes back, report this message with the steps before it.',
  });
}
