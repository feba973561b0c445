// Builds the installers of this system into dist/. Its arguments go to electron-builder.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { buildIfStale } from './build.ts';
import { buildDeb } from './deb.ts';
import { root, toolSucceeds } from './tools.ts';

buildIfStale();
const options = ['--config', 'scripts/electron-builder.yml', '--publish', 'never'];
if (!toolSucceeds('electron-builder', [...options, ...process.argv.slice(2)])) process.exit(1);
if (existsSync('/usr/bin/dpkg-deb')) {
  const folder = process.arch === 'x64' ? 'linux-unpacked' : `linux-${process.arch}-unpacked`;
  console.log(buildDeb(join(root, 'dist', folder)));
}
