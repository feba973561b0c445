import { resolve } from 'node:path';
import { defineConfig } from 'vitest/config';

const publicData = '**/*.public.test.ts';

export default defineConfig({
  test: {
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Loading the engine again for each file would take a third of the time.
    isolate: false,
    // Many tests start the command line, from source.
    env: { NODE_COMPILE_CACHE: resolve('.cache/node') },
    unstubEnvs: true,
    unstubGlobals: true,
    projects: [
      {
        extends: true,
        test: {
          name: 'unit',
          include: ['src-{main,renderer}/**/*.test.ts'],
          exclude: [publicData],
        },
      },
      { extends: true, test: { name: 'public', include: [`src-main/${publicData}`] } },
    ],
  },
});
