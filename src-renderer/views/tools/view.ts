import Wrench from '@lucide/svelte/icons/wrench';
import type { ViewDescriptor } from '../descriptor.ts';
import Tools from './Tools.svelte';

export default {
  title: 'Tools',
  icon: Wrench,
  order: 57,
  component: Tools,
} satisfies ViewDescriptor;
