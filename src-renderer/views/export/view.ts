import Package from '@lucide/svelte/icons/package';
import type { ViewDescriptor } from '../descriptor.ts';
import Export from './Export.svelte';

export default {
  title: 'Export',
  icon: Package,
  order: 80,
  component: Export,
} satisfies ViewDescriptor;
