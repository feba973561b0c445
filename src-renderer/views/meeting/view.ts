import Presentation from '@lucide/svelte/icons/presentation';
import type { ViewDescriptor } from '../descriptor.ts';
import Meeting from './Meeting.svelte';

export default {
  title: 'Meeting',
  icon: Presentation,
  order: 70,
  component: Meeting,
} satisfies ViewDescriptor;
