import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import manifest from '../../package.json' with { type: 'json' };

/** The built command, started as a user starts it. */
export const KNOWABLE = [process.execPath, resolve(manifest.bin.knowable)] as const;

export interface Run {
  readonly seconds: number;
  /** Undefined where GNU time is not installed. */
  readonly peakMegabytes: number | undefined;
}

export function isInstalled(program: string, probe = '--version'): boolean {
  return spawnSync(program, [probe]).status === 0;
}

const GNU_TIME = isInstalled('/usr/bin/time') ? ['/usr/bin/time', '-f', '%M'] : [];

export function run(command: readonly string[], cwd?: string): Run {
  const [program = '', ...args] = [...GNU_TIME, ...command];
  const started = performance.now();
  const { status, stderr } = spawnSync(program, args, {
    cwd,
    stdio: ['ignore', 'ignore', 'pipe'],
    maxBuffer: 2 ** 28,
  });
  const seconds = (performance.now() - started) / 1000;
  if (status !== 0)
    throw new Error(`${command.join(' ')} failed:\n${stderr.toString().slice(-2000)}`);
  const kibibytes = Number(stderr.toString().trim().split('\n').at(-1));
  return { seconds, peakMegabytes: GNU_TIME.length > 0 ? (kibibytes * 1024) / 1e6 : undefined };
}

export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1] ?? NaN;
}

/** The run with the median time. */
export function medianOf(times: number, once: () => Run): Run {
  const runs = Array.from({ length: times }, once);
  const median = percentile(
    runs.map(({ seconds }) => seconds),
    0.5,
  );
  return {
    seconds: median,
    peakMegabytes: runs.find(({ seconds }) => seconds === median)?.peakMegabytes,
  };
}
