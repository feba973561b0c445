import { printParseErrorCode, visit } from 'jsonc-parser';
import { messageOf, Refusal } from '../../model/refusal.ts';
import { problem, type ReadProblem } from '../format.ts';
import { LIMITS } from '../limits.ts';
import type { Scanned } from './json-scan.ts';

const REMEDY =
  'If the file was cut off or edited, import a complete copy. Its other records were read.';

function parses(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** `NaN` and `Infinity` pass, because Python writes them. They are kept as written. */
export function isValidJson(text: string): boolean {
  if (parses(text)) return true;
  const finite = text.replace(/(?<=[\s:,[])-?(?:NaN|Infinity)(?=[\s,}\]])/g, '0');
  return finite !== text && parses(finite);
}

export interface JsonFault {
  /** One-based. */
  readonly line: number;
  readonly column: number;
  readonly reason: string;
}

/** Where text that is not valid JSON first goes wrong. */
export function faultIn(text: string): JsonFault {
  let fault: JsonFault | undefined;
  const onError: Parameters<typeof visit>[1]['onError'] = (code, offset, _length, line, column) => {
    const words = printParseErrorCode(code)
      .replace(/(?<=.)[A-Z]/g, ' $&')
      .toLowerCase();
    const reason = offset >= text.trimEnd().length ? 'it ends too soon' : words;
    fault = { line: line + 1, column: column + 1, reason };
    throw new Error('The first fault is enough.');
  };
  try {
    visit(text, { onError }, { disallowComments: true });
  } catch (error) {
    const reason = error instanceof RangeError ? 'it is nested too deep' : messageOf(error);
    fault ??= { line: 1, column: 1, reason };
  }
  return fault ?? { line: 1, column: 1, reason: 'it has a character that JSON forbids' };
}

/** For a record that starts at `line` and is not valid JSON. */
export function brokenJson(text: string, line: number): ReadProblem {
  const fault = faultIn(text);
  const place =
    fault.line === 1 ? `character ${fault.column} of the record` : `column ${fault.column}`;
  return problem({
    code: 'broken_json',
    line: line + fault.line - 1,
    message: `The JSON breaks at ${place}: ${fault.reason}.`,
    remedy: REMEDY,
  });
}

export function unclosedList(line: number): ReadProblem {
  const message = 'The JSON array is never closed, so the file may have been cut off.';
  return problem({ code: 'broken_json', line, message, remedy: REMEDY });
}

export function notAnObject({ line }: { readonly line: number }): ReadProblem {
  const message = 'The value is JSON, but not an object.';
  return problem({ code: 'not_an_object', line, message, remedy: REMEDY });
}

export const NESTED_TOO_DEEP = {
  code: 'nested_too_deep',
  message: `A JSON value is nested more than ${LIMITS.nestingDepth} levels deep.`,
  remedy: 'Flatten it, or keep the file whole with --format document.',
} as const;

export const isTooDeep = ({ depth }: Pick<Scanned, 'depth'>): boolean =>
  depth > LIMITS.nestingDepth;

export function refuseIfTooDeep(value: Pick<Scanned, 'depth'>): void {
  if (isTooDeep(value)) throw new Refusal(NESTED_TOO_DEEP.code, NESTED_TOO_DEEP);
}
