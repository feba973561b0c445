import Waypoints from '@lucide/svelte/icons/waypoints';
import type { ViewDescriptor } from '../descriptor.ts';
import Chains from './Chains.svelte';

export default {
  title: 'Chains',
  icon: Waypoints,
  order: 50,
  component: Chains,
} satisfies ViewDescriptor;
