import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from '@playwright/test';
import { succeeds, toolSucceeds } from './tools.ts';

const COMMANDS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const INSTALLED_AT = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
  'C:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe',
];

export const HOW_TO_GET_CHROMIUM =
  'No Chromium was found. Install your system\'s "chromium" package, or run ' +
  '"npx playwright install chromium", or set KNOWABLE_CHROMIUM to the path of one.';

export function findChromium(): string | undefined {
  const chosen = process.env['KNOWABLE_CHROMIUM'];
  if (chosen) return chosen;
  const folders = (process.env['PATH'] ?? '').split(delimiter);
  const onPath = COMMANDS.flatMap((command) => folders.map((folder) => join(folder, command)));
  return [chromium.executablePath(), ...onPath, ...INSTALLED_AT].find((path) => existsSync(path));
}

function installFromDebian(): boolean {
  if (process.getuid?.() !== 0 || !existsSync('/etc/debian_version')) return false;
  console.log("Installing the system's chromium package…");
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  const install = ['install', '--yes', '--quiet', '--no-install-recommends', 'chromium'];
  succeeds('apt-get', ['update', '--quiet'], { env });
  return succeeds('apt-get', [...install, 'fonts-dejavu-core'], { env });
}

function installFromPlaywright(): boolean {
  if (process.env['CI']) return false;
  console.log("Downloading Playwright's Chromium, once…");
  return toolSucceeds('@playwright/test', ['install', '--no-shell', 'chromium'], 'playwright');
}

/** Finds a Chromium, or gets one, or says how. The browser host's own tests always need it. */
export function provideChromium(): boolean {
  if (findChromium() || ((installFromDebian() || installFromPlaywright()) && findChromium()))
    return true;
  console.error(HOW_TO_GET_CHROMIUM);
  return false;
}
