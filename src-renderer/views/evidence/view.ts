import Table2 from '@lucide/svelte/icons/table-2';
import type { ViewDescriptor } from '../descriptor.ts';
import Evidence from './Evidence.svelte';

export default {
  title: 'Evidence',
  icon: Table2,
  order: 20,
  component: Evidence,
} satisfies ViewDescriptor;
