import Scale from '@lucide/svelte/icons/scale';
import type { ViewDescriptor } from '../descriptor.ts';
import Claims from './Claims.svelte';

export default {
  title: 'Claims',
  icon: Scale,
  order: 60,
  component: Claims,
} satisfies ViewDescriptor;
