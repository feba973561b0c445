import type { Component } from 'svelte';
import type { Icon } from '../ui/types.ts';

/** What a folder's `view.ts` exports by default. The folder's name is the view's route. */
export interface ViewDescriptor {
  readonly title: string;
  readonly icon: Icon;
  /** Its place in the sidebar. Below 20 it leads; below 60 it examines; from 60 it concludes. */
  readonly order: number;
  readonly component: Component;
}
