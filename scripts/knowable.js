#!/usr/bin/env node
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { handOver, isNewEnough, refuseOldNode, stopWithLauncher, wasHandedOver } from './node24.js';

const cli = new URL('../out/main/cli.js', import.meta.url);

if (!existsSync(cli)) {
  console.error('Knowable has not been built.\nRun "npm ci && npm run build" in its folder.');
  process.exitCode = 2;
} else if (isNewEnough) {
  stopWithLauncher();
  await import(cli.href);
} else if (wasHandedOver()) refuseOldNode('it is the newest that was found');
else handOver(fileURLToPath(import.meta.url), process.argv.slice(2));
