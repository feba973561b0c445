import { mkdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { buildIfStale } from './build.ts';
import { provideChromium } from './chromium.ts';
import { root, toolSucceeds, toolSucceedsAside } from './tools.ts';

const WINDOW_LOG = join(root, '.cache/playwright.log');

const CHECKS: Record<string, () => boolean> = {
  Formatting: () => toolSucceeds('prettier', ['--check', '--log-level', 'warn', '.']),
  ESLint: () => toolSucceeds('eslint', ['--max-warnings', '0', '.']),
  Types: () => toolSucceeds('typescript', [], 'tsc'),
  'Types of the views': () => toolSucceeds('svelte-check', ['--fail-on-warnings']),
  'Unused code': () => toolSucceeds('knip', ['--no-progress']),
  'Unit tests': () => toolSucceeds('vitest', ['run', '--project', 'unit']),
};

// The window's tests take as long as all the rest, so they have the second core meanwhile.
buildIfStale();
mkdirSync(dirname(WINDOW_LOG), { recursive: true });
const hasChromium = provideChromium();
const windowPasses =
  hasChromium &&
  toolSucceedsAside(WINDOW_LOG, '@playwright/test', ['test', '--project', 'app'], 'playwright');

// Every check runs, so that one failure hides no other.
const failed = Object.entries(CHECKS).flatMap(([name, passes]) => {
  console.log(`\n== ${name}`);
  return passes() ? [] : [name];
});
console.log('\n== Playwright tests');
if (!(await windowPasses)) failed.push('Playwright tests');
if (hasChromium) console.log(readFileSync(WINDOW_LOG, 'utf8'));
console.log(failed.length === 0 ? '\nEvery check passed.' : `\nFailed: ${failed.join(', ')}.`);
process.exitCode = failed.length === 0 ? 0 : 1;
