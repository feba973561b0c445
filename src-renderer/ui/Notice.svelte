<script lang="ts">
  import Info from '@lucide/svelte/icons/info';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import type { Snippet } from 'svelte';
  import type { Icon, Tone } from './types.ts';

  interface Props {
    tone?: Exclude<Tone, 'unknown'>;
    icon?: Icon;
    children: Snippet;
    actions?: Snippet;
  }

  const { tone = 'neutral', icon, children, actions }: Props = $props();
  const Glyph = $derived(icon ?? (tone === 'warn' || tone === 'bad' ? TriangleAlert : Info));
</script>

<div class={['notice', tone]}>
  <span class="icon"><Glyph size={14} /></span>
  <div class="grow">{@render children()}</div>
  {@render actions?.()}
</div>

<style>
  .notice {
    display: flex;
    align-items: flex-start;
    gap: var(--space-2);
    padding: var(--space-2) var(--space-3);
    border-radius: var(--radius);
    background: var(--fill, var(--bg-hover));
    overflow-wrap: anywhere;
  }
  .icon {
    display: grid;
    place-items: center;
    height: 1lh;
    color: var(--ink, var(--text-muted));
  }
  .accent {
    --fill: var(--accent-soft);
    --ink: var(--accent);
  }
  .good {
    --fill: var(--good-soft);
    --ink: var(--good);
  }
  .warn {
    --fill: var(--warn-soft);
    --ink: var(--warn);
  }
  .bad {
    --fill: var(--bad-soft);
    --ink: var(--bad);
  }
  .hindsight {
    --fill: var(--hindsight-soft);
    --ink: var(--hindsight);
  }
</style>
