import type { Component } from 'svelte';

/** Any icon of `@lucide/svelte`. */
export type Icon = Component<{ size?: number }>;

export type Tone = 'neutral' | 'accent' | 'good' | 'warn' | 'bad' | 'hindsight' | 'unknown';

export interface Choice<Value extends string = string> {
  readonly value: Value;
  readonly label: string;
  readonly icon?: Icon;
  readonly count?: number;
  readonly hint?: string;
  readonly disabled?: boolean;
}

export interface FieldProps {
  label: string;
  /** Keeps the label for screen readers alone. */
  hideLabel?: boolean;
  hint?: string;
  error?: string;
}
