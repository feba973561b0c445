<script lang="ts">
  import { query, workspace } from '../../state/index.ts';
  import { formatMoment } from '../../ui/format.ts';
  import { Button, Digest, Loaded, Section } from '../../ui/index.ts';
  import HiddenByCutoff from './HiddenByCutoff.svelte';

  const STEP = 200;
  const { head }: { head: { seq: number; digest: string } } = $props();
  let shown = $state(STEP);
  const journal = query('journal.list', () => ({ offset: Math.max(0, head.seq - shown) }));
</script>

<Section
  title="Everything done to this case"
  count={head.seq}
  description="Each entry holds the digest of the one before. Keep the head somewhere else, and you can show later that nothing up to it was rewritten. Names are declared, not authenticated."
>
  {#snippet actions()}
    <span class="muted small">Head</span>
    <Digest value={head.digest} length={16} />
  {/snippet}
  {#if workspace.hidesFuture}
    <HiddenByCutoff>
      The journal is of the whole case. Under a cutoff it gives only the kind of each entry.
    </HiddenByCutoff>
  {/if}
  <Loaded query={journal}>
    {#snippet children({ entries })}
      <div class="card">
        <table class="table" aria-label="Custody journal, newest first">
          <thead>
            <tr>
              <th class="numeric">Entry</th><th>When</th><th>Who</th><th>What</th><th>Digest</th>
            </tr>
          </thead>
          <tbody>
            {#each entries.toReversed() as { seq, at, actor, action, summary, digest } (seq)}
              <tr>
                <td class="numeric muted">{seq}</td>
                <td class="mono">{formatMoment(at)}</td>
                <td>{actor}</td>
                <td class="summary">
                  {workspace.hidesFuture ? action.replace('.', ': ') : summary}
                </td>
                <td><Digest value={digest} length={10} /></td>
              </tr>
            {/each}
          </tbody>
        </table>
      </div>
    {/snippet}
  </Loaded>
  {#if head.seq > shown}
    <div><Button size="sm" onclick={() => (shown += STEP)}>Show earlier entries</Button></div>
  {/if}
</Section>

<style>
  td:not(.summary) {
    white-space: nowrap;
  }
  .summary {
    width: 100%;
    overflow-wrap: anywhere;
  }
</style>
