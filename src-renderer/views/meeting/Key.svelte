<script lang="ts">
  import type { ComponentProps } from 'svelte';
  import { Button } from '../../ui/index.ts';

  /** A button that one key also presses. The room listens, and finds it by `aria-keyshortcuts`. */
  const { key, children, ...button }: { key: string } & ComponentProps<typeof Button> = $props();
  const CAPS: Record<string, string> = { ArrowLeft: '←', ArrowRight: '→' };
</script>

<Button {...button} aria-keyshortcuts={key}>
  {@render children?.()}<kbd aria-hidden="true">{CAPS[key] ?? key}</kbd>
</Button>
