// Installs what a clone is missing, then runs `scripts/NAME.ts` under Node 24.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { handOver, installedNode } from './node24.js';

const shell = process.ppid;
const root = fileURLToPath(new URL('..', import.meta.url));

function readJson(path) {
  return existsSync(join(root, path)) ? JSON.parse(readFileSync(join(root, path), 'utf8')) : {};
}

function matchesLockFile() {
  return Object.entries(readJson('package-lock.json').packages).every(
    ([path, { version, optional }]) =>
      path === '' || optional || readJson(join(path, 'package.json')).version === version,
  );
}

/** An install from a git URL runs this with the outer command's settings, `--global` among them. */
function npm(...args) {
  const { npm_execpath: cli, npm_node_execpath: node = process.execPath } = process.env;
  const all = [...args, '--global=false', '--location=project', '--dry-run=false', '--prefix', '.'];
  const options = { cwd: root, stdio: ['ignore', 2, 2] };
  const { status } = cli?.endsWith('npm-cli.js')
    ? spawnSync(node, [cli, ...all], options)
    : spawnSync('npm', all, { ...options, shell: process.platform === 'win32' });
  if (status === 0) return;
  console.error(`"npm ${args[0]}" failed. Its own message is above.`);
  process.exit(1);
}

if (!matchesLockFile()) {
  console.error('Installing the packages of package-lock.json…');
  // `npm ci` empties node_modules, where the Node that runs this script may be.
  const install = existsSync(join(root, 'node_modules')) ? ['install', '--no-save'] : ['ci'];
  npm(...install, '--include=dev', '--ignore-scripts', '--loglevel=error');
}
if (!installedNode()?.startsWith(root)) npm('rebuild', 'node', '--ignore-scripts=false');

// npm passes a signal to its shell, which may die without passing it on.
setInterval(() => process.ppid !== shell && process.kill(process.pid, 'SIGTERM'), 500).unref();

const [name, ...args] = process.argv.slice(2);
handOver(join(root, 'scripts', `${name}.ts`), args);
