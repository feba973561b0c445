import ListTree from '@lucide/svelte/icons/list-tree';
import type { ViewDescriptor } from '../descriptor.ts';
import Runs from './Runs.svelte';

export default {
  title: 'Runs',
  icon: ListTree,
  order: 15,
  component: Runs,
} satisfies ViewDescriptor;
