<script lang="ts">
  import EyeOff from '@lucide/svelte/icons/eye-off';
  import type { Snippet } from 'svelte';
  import { workspace } from '../../state/index.ts';
  import { Button, Notice } from '../../ui/index.ts';

  const { children }: { children: Snippet } = $props();
</script>

<Notice icon={EyeOff}>
  {@render children()}
  {#snippet actions()}
    <Button size="sm" onclick={() => (workspace.hindsight = true)}>Show with hindsight</Button>
  {/snippet}
</Notice>
