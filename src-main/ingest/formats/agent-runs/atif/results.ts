/** ATIF has no field for how a call ended. Each agent's converter leaves that in its own place. */
import type { JsonNode } from '../../../text/json-node.ts';
import { textOfContent } from '../content.ts';
import type { ResultStatus } from '../run-log.ts';
import { wholeNumberIn } from '../steps.ts';

/** What Harbor appends to a result of Claude Code, from fields that the model never read. */
const APPENDED =
  /(^|\n\n)\[(std(out|err)\]\n|(metadata|exit_code|interrupted|is_image)\] |error\] tool reported failure$)[^]*/;
const REPORTED_FAILURE = '[error] tool reported failure';
const DENIAL =
  /^(<tool_use_error>)?(The user doesn.t want to|Claude requested permissions? to|Permission to use |Action rejected: |[\w ]{0,40}rejected by (the )?user)/;
/** Only a harness's own header or trailer counts: what a command printed may speak of exit codes. */
const EXIT_CODES = [
  /^(?:(?:Chunk ID|Wall time): .*\n)*(?:Exit code:?|Process exited with code) (-?\d+)/,
  /^(?:<exception>[^]*?<\/exception>\s*)?<returncode>(-?\d+)/,
  /^\{\s*"returncode": (-?\d+)/,
  /\[(?:The command completed|Command finished) with exit code (-?\d+)\.?\]\s*$/,
  /\nExit Code: (-?\d+)(?:\n(?:Signal|Background PIDs|Process Group PGID): .*)*\s*$/,
];
const STILL_RUNNING =
  /^(?:(?:Chunk ID|Wall time): .*\n)*Process running with|^Command running in background with ID/;

/** `extras` are those of the result and, where it is the only one, of its step. */
export function readResult(
  result: JsonNode,
  extras: readonly JsonNode[],
  agent: string,
): { output: string; status: ResultStatus; exitCode: string | undefined } {
  const notes = extras.flatMap((extra) => [
    extra,
    extra.get('tool_result_metadata', 'tool_metadata', 'metadata'),
  ]);
  const noted = (...keys: string[]): JsonNode | undefined =>
    notes.map((note) => note.get(...keys)).find(({ exists }) => exists);
  const written = textOfContent(result.get('content'));
  const raw = noted('raw_tool_result')?.get('content');
  const unappended = agent === 'claude-code' ? written.replace(APPENDED, '') : written;
  const output = raw?.exists ? textOfContent(raw) : unappended;

  const flag = noted('tool_result_is_error', 'is_error')?.value;
  const inText = flag === false ? [] : EXIT_CODES.map((pattern) => pattern.exec(output)?.[1]);
  const stated = noted('exit_code', 'returncode');
  const exitCode = stated ? wholeNumberIn(stated) : inText.find(Boolean);
  const hasFailed =
    flag === true || written.endsWith(REPORTED_FAILURE) || (exitCode ?? '0') !== '0';
  if (flag !== false && DENIAL.test(output)) return { output, exitCode, status: 'denied' };
  if (hasFailed) return { output, exitCode, status: 'error' };
  return { output, exitCode, status: STILL_RUNNING.test(output) ? 'running' : 'ok' };
}
