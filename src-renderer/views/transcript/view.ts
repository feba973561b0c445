import MessagesSquare from '@lucide/svelte/icons/messages-square';
import type { ViewDescriptor } from '../descriptor.ts';
import Transcript from './Transcript.svelte';

export default {
  title: 'Transcript',
  icon: MessagesSquare,
  order: 45,
  component: Transcript,
} satisfies ViewDescriptor;
