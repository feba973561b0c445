import { provideChromium } from './chromium.ts';
import { toolSucceeds } from './tools.ts';

const CHECKS: Record<string, () => boolean> = {
  Formatting: () => toolSucceeds('prettier', ['--check', '--log-level', 'warn', '.']),
  ESLint: () => toolSucceeds('eslint', ['--max-warnings', '0', '.']),
  Types: () => toolSucceeds('typescript', [], 'tsc'),
  'Types of the views': () => toolSucceeds('svelte-check', ['--fail-on-warnings']),
  'Unused code': () => toolSucceeds('knip', ['--no-progress']),
  'Unit tests': () => toolSucceeds('vitest', ['run', '--project', 'unit']),
  'Playwright tests': () =>
    provideChromium() &&
    toolSucceeds('@playwright/test', ['test', '--project', 'app'], 'playwright'),
};

// Every check runs, so that one failure hides no other.
const failed = Object.entries(CHECKS).flatMap(([name, passes]) => {
  console.log(`\n== ${name}`);
  return passes() ? [] : [name];
});
console.log(failed.length === 0 ? '\nEvery check passed.' : `\nFailed: ${failed.join(', ')}.`);
process.exitCode = failed.length === 0 ? 0 : 1;
