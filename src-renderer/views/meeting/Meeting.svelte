<script lang="ts">
  import { workspace } from '../../state/index.ts';
  import Meetings from './Meetings.svelte';
  import OneMeeting from './OneMeeting.svelte';

  const id = $derived(workspace.params['meeting']);
</script>

{#if id === undefined}
  <Meetings />
{:else}
  {#key id}<OneMeeting {id} />{/key}
{/if}
