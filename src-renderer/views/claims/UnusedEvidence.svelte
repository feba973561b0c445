<script lang="ts">
  import Link from '@lucide/svelte/icons/link';
  import { query, workspace } from '../../state/index.ts';
  import { counted } from '../../ui/format.ts';
  import { Button, EmptyState, Loaded, RecordChip } from '../../ui/index.ts';
  import LinkToClaim from './LinkToClaim.svelte';

  const PAGE = 50;
  let offset = $derived((void workspace.contract, 0));
  const unused = query('claim.unusedEvidence', () => ({
    contract: workspace.contract,
    offset,
    limit: PAGE,
  }));
</script>

<div class="page">
  <Loaded query={unused}>
    {#snippet children({ total, records })}
      {#if total === 0}
        <EmptyState
          icon={Link}
          title="No admitted record is unused"
          description="Records that the contract admits and no claim cites are listed here."
        />
      {:else}
        <div class="row">
          <p class="muted grow">
            No claim uses {counted(total, 'record')} that the contract admits. One of them may tell against
            a claim.
          </p>
          {#if total > PAGE || offset > 0}
            <Button size="sm" disabled={offset === 0} onclick={() => (offset -= PAGE)}>
              Earlier
            </Button>
            <Button size="sm" disabled={offset + PAGE >= total} onclick={() => (offset += PAGE)}>
              Later
            </Button>
          {/if}
        </div>
        <div class="card">
          <table class="table" aria-label="Unused evidence">
            <thead>
              <tr>
                <th>Record</th><th>Owner</th><th>What it says</th><th>
                  <span class="visually-hidden">Link</span>
                </th>
              </tr>
            </thead>
            <tbody>
              {#each records as { ref, label, owner, detail } (ref)}
                <tr>
                  <td class="name"><RecordChip {ref} {label} /></td>
                  <td class="name mono muted truncate">{owner}</td>
                  <td class="said muted truncate" title={detail}>{detail}</td>
                  <td><LinkToClaim variant="ghost" target={{ type: 'record', ref }} /></td>
                </tr>
              {/each}
            </tbody>
          </table>
        </div>
      {/if}
    {/snippet}
  </Loaded>
</div>

<style>
  .name {
    max-width: 220px;
  }

  .said {
    width: 100%;
    max-width: 0;
  }
</style>
