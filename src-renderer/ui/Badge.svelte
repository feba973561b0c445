<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Icon, Tone } from './types.ts';

  interface Props {
    tone?: Tone;
    icon?: Icon;
    title?: string;
    size?: 'md' | 'lg';
    children: Snippet;
  }

  const { tone = 'neutral', icon: Glyph, title, size = 'md', children }: Props = $props();
</script>

<span class={['badge', tone, size]} {title}>
  {#if Glyph}<Glyph size={size === 'lg' ? 16 : 12} />{/if}{@render children()}
</span>

<style>
  .badge {
    display: inline-flex;
    flex: none;
    align-items: center;
    gap: var(--space-1);
    width: fit-content;
    height: 20px;
    padding: 0 6px;
    border: 1px solid transparent;
    border-radius: var(--radius-sm);
    background: var(--bg-active);
    color: var(--text-muted);
    font: 500 var(--text-sm) / 1 var(--font-sans);
    vertical-align: middle;
    white-space: nowrap;
  }
  .lg {
    gap: 6px;
    height: var(--control);
    padding: 0 10px;
    border-radius: var(--radius);
    font-size: var(--text-lg);
  }
  .accent {
    background: var(--accent-soft);
    color: var(--accent);
  }
  .good {
    background: var(--good-soft);
    color: var(--good);
  }
  .warn {
    background: var(--warn-soft);
    color: var(--warn);
  }
  .bad {
    background: var(--bad-soft);
    color: var(--bad);
  }
  .hindsight {
    background: var(--hindsight-soft);
    color: var(--hindsight);
  }
  .unknown {
    border: 1px dashed var(--text-faint);
    background: var(--bg);
  }
</style>
