import NotebookPen from '@lucide/svelte/icons/notebook-pen';
import type { ViewDescriptor } from '../descriptor.ts';
import Report from './Report.svelte';

export default {
  title: 'Report',
  icon: NotebookPen,
  order: 75,
  component: Report,
} satisfies ViewDescriptor;
