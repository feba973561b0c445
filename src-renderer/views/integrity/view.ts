import ShieldCheck from '@lucide/svelte/icons/shield-check';
import type { ViewDescriptor } from '../descriptor.ts';
import Integrity from './Integrity.svelte';

export default {
  title: 'Integrity',
  icon: ShieldCheck,
  order: 30,
  component: Integrity,
} satisfies ViewDescriptor;
