import { spawnSync } from 'node:child_process';
import { CLI_ENTRY } from './cli.ts';

export const SMALL_TRACE =
  'id,owner,sequence,kind\ne1,first-run,1,approval\ne2,first-run,2,effect\n';
export const LARGE_ROWS = 20_000;

/** About 20 MB, so that its import spans several commits. */
export function largeTrace(owner = 'second-run') {
  const note = 'synthetic '.repeat(100);
  const rows = Array.from({ length: LARGE_ROWS }, (_, n) => `r${n},${owner},${n},step,${note}\n`);
  return `id,owner,sequence,kind,note\n${rows.join('')}`;
}

function through([program = '', ...wrapper]: readonly string[], args: readonly string[]) {
  const { status, stdout, stderr } = spawnSync(
    program,
    [...wrapper, CLI_ENTRY, ...args, '--json'],
    { encoding: 'utf8' },
  );
  if (!stdout) throw new Error(`The command printed nothing, and ended with ${status}: ${stderr}`);
  return { status, json: JSON.parse(stdout) };
}

/** The command line on a disk where no file can grow past `bytes`. */
export function knowableWithRoom(bytes: number, ...args: string[]) {
  const script = `trap '' XFSZ; ulimit -f ${Math.ceil(bytes / 512)}; exec "$@"`;
  return through(['sh', '-c', script, 'sh', process.execPath], args);
}

/** The command line bound by file permissions, which root otherwise is not. */
export function knowableUnprivileged(...args: string[]) {
  const shed = ['setpriv', '--bounding-set=-dac_override,-dac_read_search'];
  return through([...(process.getuid?.() === 0 ? shed : []), process.execPath], args);
}

/** The command line with a heap far smaller than what a runaway file would need. */
export function knowableInLittleMemory(...args: string[]) {
  return through([process.execPath, '--max-old-space-size=256'], args);
}

export const refusal = (code: string) => ({ status: 2, json: { error: { code } } });
