import Waypoints from '@lucide/svelte/icons/waypoints';
import type { ViewDescriptor } from '../descriptor.ts';
import Dependencies from './Dependencies.svelte';

export default {
  title: 'Dependencies',
  icon: Waypoints,
  order: 55,
  component: Dependencies,
} satisfies ViewDescriptor;
