import FileDiff from '@lucide/svelte/icons/file-diff';
import type { ViewDescriptor } from '../descriptor.ts';
import Files from './Files.svelte';

export default {
  title: 'Files',
  icon: FileDiff,
  order: 52,
  component: Files,
} satisfies ViewDescriptor;
