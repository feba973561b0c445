<script lang="ts">
  import { query, workspace } from '../../state/index.ts';
  import { Button, Loaded } from '../../ui/index.ts';
  import Minutes from './Minutes.svelte';
  import Room from './Room.svelte';

  const { id }: { id: string } = $props();
  const meeting = query('meeting.get', () => ({ meeting: id }));
</script>

<Loaded query={meeting}>
  {#snippet children(sitting)}
    {#if sitting.closed}<Minutes {id} />{:else}<Room {sitting} isLoading={meeting.isLoading} />{/if}
  {/snippet}
</Loaded>
{#if meeting.error}
  <div class="padded"><Button onclick={() => workspace.go('meeting')}>All meetings</Button></div>
{/if}
