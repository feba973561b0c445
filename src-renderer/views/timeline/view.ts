import ChartGantt from '@lucide/svelte/icons/chart-gantt';
import type { ViewDescriptor } from '../descriptor.ts';
import Timeline from './Timeline.svelte';

export default {
  title: 'Timeline',
  icon: ChartGantt,
  order: 40,
  component: Timeline,
} satisfies ViewDescriptor;
