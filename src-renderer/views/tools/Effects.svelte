<script lang="ts">
  import Wrench from '@lucide/svelte/icons/wrench';
  import { query, workspace } from '../../state/index.ts';
  import { ownerNames } from '../../state/owner-names.svelte.ts';
  import { formatCount } from '../../ui/format.ts';
  import { Badge, Button, EmptyState, Loaded, RecordChip, Section } from '../../ui/index.ts';
  import Pager from '../../ui/Pager.svelte';

  const PAGE = 100;
  const nameOf = ownerNames();
  let offset = $state(0);
  const listed = query('effects.list', () => ({
    contract: workspace.contract,
    offset,
    limit: PAGE,
  }));
</script>

<Loaded query={listed}>
  {#snippet children({ effects, total, live, caveat })}
    {#if total === 0}
      <EmptyState
        icon={Wrench}
        title="No effect is shown"
        description="That is not to say that there was none. A tool's successful result counts once you say that the tool makes an effect."
      >
        <Button onclick={() => workspace.setParams({ tab: 'tools' })}>Say what the tools do</Button>
      </EmptyState>
    {:else}
      <Section
        title="Effects"
        count={total}
        description="{formatCount(live)} live and {formatCount(total - live)} undone. {caveat ??
          ''}"
      >
        <div class="card">
          <table class="table">
            <thead>
              <tr><th>Effect</th><th>State</th><th>Owner</th><th>Operation</th></tr>
            </thead>
            <tbody>
              {#each effects as { ref, effect_id, owner, operation_key, undone_by }, at (offset + at)}
                <tr>
                  <td><RecordChip {ref} label={effect_id} /></td>
                  <td>
                    {#if undone_by}<RecordChip ref={undone_by} label="undone" />{:else}<Badge
                        tone="accent"
                      >
                        live
                      </Badge>{/if}
                  </td>
                  <td title={owner}>{owner && nameOf(owner)}</td>
                  <td class="mono muted small truncate operation" title={operation_key}>
                    {operation_key}
                  </td>
                </tr>
              {/each}
            </tbody>
          </table>
        </div>
        <Pager noun="effects" bind:offset size={PAGE} {total} />
      </Section>
    {/if}
  {/snippet}
</Loaded>

<style>
  .operation {
    width: 45%;
    max-width: 0;
  }
</style>
