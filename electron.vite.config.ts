import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'electron-vite';

export default defineConfig({
  main: {
    build: {
      target: 'node24',
      rolldownOptions: {
        input: {
          cli: 'src-main/hosts/cli/main.ts',
          worker: 'src-main/hosts/shared/worker.ts',
        },
        // One flat folder, so that every chunk finds worker.js beside it.
        output: { chunkFileNames: '[name]-[hash].js' },
      },
    },
  },
  renderer: {
    root: 'src-renderer',
    plugins: [svelte({ configFile: '../svelte.config.js' })],
    build: {
      target: 'es2024',
      minify: true,
      assetsInlineLimit: 0, // The content security policy allows no font as a data URL.
      chunkSizeWarningLimit: 2000, // It is read from disk, never over a network.
      rolldownOptions: { input: 'src-renderer/index.html' },
    },
  },
});
