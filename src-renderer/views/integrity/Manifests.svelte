<script lang="ts">
  import ShieldCheck from '@lucide/svelte/icons/shield-check';
  import { session, workspace } from '../../state/index.ts';
  import { Button, EmptyState, Notice } from '../../ui/index.ts';
  import CaptureManifests from './CaptureManifests.svelte';
  import HiddenByCutoff from './HiddenByCutoff.svelte';

  const { captures }: { captures: readonly string[] } = $props();
</script>

{#if captures.length === 0}
  <EmptyState
    icon={ShieldCheck}
    title="No evidence to check yet"
    description="Import a folder with its checksum list, a bag or an envelope bundle, and each file’s verdict appears here."
  >
    <Button variant="primary" onclick={() => session.chooseEvidence('folder')}>
      Import a folder
    </Button>
  </EmptyState>
{:else}
  <Notice>
    <strong>A manifest is no attestation.</strong>
    It shows change relative to itself: whoever could alter the files could have written it again.
  </Notice>
  {#if workspace.hidesFuture}
    <HiddenByCutoff>
      Under a cutoff, only what could be read by then is listed and counted.
    </HiddenByCutoff>
  {/if}
  {#each captures as capture (capture)}<CaptureManifests {capture} />{/each}
{/if}
