import Network from '@lucide/svelte/icons/network';
import type { ViewDescriptor } from '../descriptor.ts';
import Dependencies from './Dependencies.svelte';

export default {
  title: 'Dependencies',
  icon: Network,
  order: 55,
  component: Dependencies,
} satisfies ViewDescriptor;
