<script lang="ts">
  import type { Axis } from '../../../src-main/reader/axis.ts';
  import { steppedCutoff } from '../../state/cutoffs.ts';
  import { query, workspace } from '../../state/index.ts';
  import { counted } from '../../ui/format.ts';
  import { Button, Loaded, RecordChip, Section, TextInput, TroubleBadge } from '../../ui/index.ts';
  import { quickInSmallCases } from '../../state/pace.ts';

  const { axis }: { axis: Axis } = $props();

  const AT_ONCE = 12;
  let limit = $state(AT_ONCE);
  const { contract } = $derived(workspace);
  const hasCutoff = $derived(contract.cutoff !== undefined || contract.before !== undefined);
  /** Unless the user pins one, the earlier cutoff trails the current one by a step. */
  const trailing = $derived(
    steppedCutoff(axis, hasCutoff ? contract : { cutoff: axis.last.cutoff }, -1),
  );
  const pinned = $derived(workspace.params.since);
  const since = $derived(pinned ?? trailing);
  const between = query(
    'timeline.between',
    () => (since === undefined ? undefined : { contract, since, limit }),
    quickInSmallCases(),
  );

  const pin = (cutoff: string | undefined): void =>
    workspace.setParams({ since: cutoff || undefined });
</script>

<Section title="What became knowable">
  <div class="row wrap">
    <span class="muted">After</span>
    <div class="since">
      <TextInput
        label="Earlier cutoff"
        hideLabel
        mono
        placeholder={trailing}
        value={pinned ?? ''}
        onchange={({ currentTarget }) => pin(currentTarget.value.trim())}
      />
    </div>
    <span class="muted">and up to</span>
    <span class="mono">{contract.cutoff ?? (hasCutoff ? 'the chosen record' : 'the end')}</span>
    <span class="grow"></span>
    <Button
      size="sm"
      disabled={contract.cutoff === undefined || contract.cutoff === pinned}
      title="Then move the cutoff later"
      onclick={() => pin(contract.cutoff)}
    >
      Compare from the current cutoff
    </Button>
  </div>
  <Loaded query={between}>
    {#snippet children({ total, records })}
      <div class="card">
        {#if total === 0}
          <p class="muted padded">Nothing became readable between these two cutoffs.</p>
        {:else}
          <table class="table">
            <thead>
              <tr>
                <th>Readable</th><th>Record</th><th>Kind</th><th>Actor</th><th>Status</th><th>
                  Content
                </th>
              </tr>
            </thead>
            <tbody>
              {#each records as { ref, kind, available_at, trace, said } (ref)}
                <tr>
                  <td class="mono">{available_at ?? 'undated'}</td>
                  <td><RecordChip {ref} label={said.label} /></td>
                  <td>{kind}</td>
                  <td>{trace.actor}</td>
                  <td>
                    {#if said.trouble && said.trouble === trace.status}<TroubleBadge
                        trouble={said.trouble}
                      />{:else}{trace.status}{/if}
                  </td>
                  <td class="muted gist">
                    <div class="truncate" title={said.gist}>{said.gist}</div>
                  </td>
                </tr>
              {/each}
            </tbody>
          </table>
        {/if}
      </div>
      {#if total > records.length}
        <div class="row">
          <Button size="sm" onclick={() => (limit += 100)}>Show more</Button><span
            class="muted small"
          >
            {counted(total, 'record')} in all
          </span>
        </div>
      {/if}
    {/snippet}
  </Loaded>
</Section>

<style>
  .since {
    width: 236px;
  }
  td {
    overflow-wrap: anywhere;
  }
  td {
    white-space: nowrap;
  }
  .gist {
    width: 100%;
    max-width: 0;
  }
</style>
