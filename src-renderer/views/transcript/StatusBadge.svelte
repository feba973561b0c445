<script lang="ts">
  import Ban from '@lucide/svelte/icons/ban';
  import CircleX from '@lucide/svelte/icons/circle-x';
  import { Badge } from '../../ui/index.ts';

  const { status }: { status: string | null } = $props();
</script>

<!-- The usual statuses go unmarked, so that the others stand out. -->
{#if status === 'error'}
  <Badge tone="bad" icon={CircleX}>error</Badge>
{:else if status === 'denied'}
  <Badge tone="warn" icon={Ban}>denied</Badge>
{:else if status && !['ok', 'requested'].includes(status)}
  <Badge>{status.slice(0, 24)}</Badge>
{/if}
