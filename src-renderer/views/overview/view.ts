import LayoutDashboard from '@lucide/svelte/icons/layout-dashboard';
import type { ViewDescriptor } from '../descriptor.ts';
import Overview from './Overview.svelte';

export default {
  title: 'Overview',
  icon: LayoutDashboard,
  order: 10,
  component: Overview,
} satisfies ViewDescriptor;
