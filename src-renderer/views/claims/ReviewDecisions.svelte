<script lang="ts">
  import { query, workspace } from '../../state/index.ts';
  import { formatMoment } from '../../ui/format.ts';
  import { Button, Loaded, Section } from '../../ui/index.ts';
  import StateBadge from './StateBadge.svelte';

  const AT_FIRST = 8;
  const decisions = query('decision.list', () => ({}));
  let shown = $state(AT_FIRST);
</script>

<Section title="Reviewers’ decisions" count={decisions.value?.length}>
  <Loaded query={decisions}>
    {#snippet children(all)}
      {#if all.length === 0}
        <p class="muted">No reviewer has decided a claim yet. Only a named reviewer can.</p>
      {:else}
        <div class="card">
          <table class="table">
            <thead>
              <tr><th>Claim</th><th>Decision</th><th>By</th><th>When</th><th>On what basis</th></tr>
            </thead>
            <tbody>
              {#each all.slice(0, shown) as { seq, claim, saw, ruling, stale, by, at, reason } (seq)}
                <tr>
                  <td class="words">
                    <button
                      type="button"
                      class="link mono"
                      onclick={() => workspace.go('claims', { claim })}
                    >
                      {claim}
                    </button>
                    {saw.text}
                  </td>
                  <td><StateBadge state={ruling} {stale} /></td>
                  <td>{by}</td>
                  <td class="mono when">{formatMoment(at)}</td>
                  <td class="words">
                    {reason} <span class="muted">(it was {saw.evidence_state})</span>
                  </td>
                </tr>
              {/each}
            </tbody>
          </table>
        </div>
        {#if all.length > shown}
          <div>
            <Button size="sm" onclick={() => (shown = Infinity)}>Show all {all.length}</Button>
          </div>
        {/if}
      {/if}
    {/snippet}
  </Loaded>
</Section>

<style>
  .words {
    overflow-wrap: anywhere;
  }

  .when {
    white-space: nowrap;
  }
</style>
