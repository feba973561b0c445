import GitCommitVertical from '@lucide/svelte/icons/git-commit-vertical';
import type { ViewDescriptor } from '../descriptor.ts';
import History from './History.svelte';

export default {
  title: 'History',
  icon: GitCommitVertical,
  order: 53,
  component: History,
} satisfies ViewDescriptor;
