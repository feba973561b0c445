import { defineConfig } from '@playwright/test';

const publicData = '**/*.public.spec.ts';
const installed = '**/installed.spec.ts';

export default defineConfig({
  testDir: 'e2e',
  projects: [
    { name: 'app', testIgnore: [publicData, installed] },
    { name: 'public', testMatch: publicData },
    { name: 'installed', testMatch: installed },
  ],
  globalSetup: './e2e/support/global-setup.ts',
  // Node runs the engine's TypeScript itself, as it does everywhere else.
  build: { external: ['**/src-main/**', '**/scripts/**'] },
  timeout: 180_000,
  expect: { timeout: 30_000 },
  workers: 1,
  forbidOnly: Boolean(process.env['CI']),
  reporter: 'list',
});
