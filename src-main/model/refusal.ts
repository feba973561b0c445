/** How a refusal crosses a thread, a socket or stdout. */
export interface RefusalData {
  readonly code: string;
  readonly message: string;
  readonly remedy: string;
}

/** An operation that was declined and changed nothing. `code` is stable: scripts rely on it. */
export class Refusal extends Error {
  readonly code: string;
  readonly remedy: string;

  constructor(code: string, { message, remedy }: Omit<RefusalData, 'code'>) {
    super(message);
    this.name = 'Refusal';
    this.code = code;
    this.remedy = remedy;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The code of a system or SQLite error, such as `ENOENT`; empty for any other error. */
export function errorCodeOf(error: unknown): string {
  return error instanceof Error && 'code' in error ? String(error.code) : '';
}

export function refusalData(error: unknown): RefusalData {
  if (error instanceof Refusal) {
    return { code: error.code, message: error.message, remedy: error.remedy };
  }
  if (error instanceof RangeError && error.message === 'Invalid string length') {
    return {
      code: 'answer_too_large',
      message: 'The answer would be over 512 MiB of text.',
      remedy: 'Ask for less at once: choose an owner, or page with --limit and --offset.',
    };
  }
  return {
    code: 'internal_error',
    message: `Knowable met an unexpected error: ${messageOf(error)}`,
    remedy: 'Run "knowable verify" on the case, and report this message with the steps before it.',
  };
}
