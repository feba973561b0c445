<script lang="ts">
  import { query, workspace } from '../../state/index.ts';
  import { Loaded, Section } from '../../ui/index.ts';
  import StateBadge from './StateBadge.svelte';

  const { ref }: { ref: string } = $props();
  const claims = query('record.claims', () => ({ ref }));
</script>

<Section title="Claims" level={3} count={claims.value?.length}>
  <Loaded query={claims}>
    {#snippet children(citing)}
      {#each citing as { id, text, roles, evidence_state } (id)}
        <div class="claim">
          <div class="row">
            <span class="muted small">{roles.join(', ')}</span>
            <button
              type="button"
              class="link mono"
              onclick={() => workspace.go('claims', { claim: id })}
            >
              {id}
            </button>
            <span class="grow"></span>
            <StateBadge state={evidence_state} />
          </div>
          <p>{text}</p>
        </div>
      {:else}
        <p class="muted small">No claim uses this record.</p>
      {/each}
    {/snippet}
  </Loaded>
</Section>

<style>
  .claim {
    overflow-wrap: anywhere;
  }
</style>
