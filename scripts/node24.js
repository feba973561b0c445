// Plain JavaScript with no dependencies: this runs on whatever Node the user has.
import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { constants } from 'node:os';
import { delimiter, dirname, join } from 'node:path';

const NEEDED = 24;
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

/** SQLite's binding crashes an older Node, so it must never be loaded in one. */
export const isNewEnough = Number.parseInt(process.versions.node) >= NEEDED;

/** The Node that npm installed as the package `node`, if its install script was run. */
export function installedNode() {
  const folders = createRequire(import.meta.url).resolve.paths('node-package') ?? [];
  const name = process.platform === 'win32' ? 'node.exe' : 'node';
  return folders.map((folder) => join(folder, 'node/bin', name)).find((path) => existsSync(path));
}

export function refuseOldNode(cause) {
  const error = {
    code: 'node_too_old',
    message: `Knowable needs Node ${NEEDED}. This is Node ${process.versions.node}, and ${cause}.`,
    remedy: `Run it with Node ${NEEDED} or later, or install it again with npm's install scripts allowed for the package "node".`,
  };
  if (process.argv.includes('--json')) console.log(JSON.stringify({ error }, null, 2));
  else console.error(`${error.message}\n${error.remedy}`);
  process.exitCode = 2;
}

function endAs(status, signal) {
  process.exitCode = status ?? 128 + constants.signals[signal];
  if (!SIGNALS.includes(signal) && signal !== 'SIGKILL') return;
  process.removeAllListeners(signal);
  process.kill(process.pid, signal);
}

/** Runs a script under Node 24 as if it were this process: same streams, signals and status. */
export function handOver(script, args) {
  const node = isNewEnough ? process.execPath : installedNode();
  if (!node) return refuseOldNode('the copy that comes with Knowable is not installed');
  const PATH = [dirname(node), process.env.PATH].join(delimiter);
  const child = spawn(node, [script, ...args], {
    env: { ...process.env, PATH, KNOWABLE_LAUNCHER: String(process.pid) },
    stdio: ['inherit', 'inherit', 'inherit', 'ipc'],
  });
  // A Windows console signals the child too, and there `kill` would end it before it has tidied up.
  const passOn = process.platform === 'win32' ? () => {} : (signal) => child.kill(signal);
  for (const signal of SIGNALS) process.on(signal, passOn);
  child.on('error', ({ message }) => refuseOldNode(`its own copy did not start (${message})`));
  child.on('exit', endAs);
}

export function wasHandedOver() {
  return process.env.KNOWABLE_LAUNCHER === String(process.ppid);
}

/** A launcher that is killed outright passes no signal on, but its channel closes. */
export function stopWithLauncher() {
  if (!process.env.KNOWABLE_LAUNCHER || !process.channel) return;
  process.on('disconnect', () => process.kill(process.pid, 'SIGTERM'));
  process.channel.unref();
}
