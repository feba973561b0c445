<script lang="ts">
  import type { ComparedFile, Comparison } from '../../../src-main/integrity/compare.ts';
  import { workspace } from '../../state/index.ts';
  import { counted, formatBytes, formatCount } from '../../ui/format.ts';
  import { Button, Digest, Section } from '../../ui/index.ts';
  import LinkToClaim from '../claims/LinkToClaim.svelte';
  import FileDifference from './FileDifference.svelte';
  import StatusBadge from './StatusBadge.svelte';

  const STEP = 100;
  const ORDER = ['changed', 'moved', 'added', 'removed', 'identical'] as const;

  const { first, second, comparison }: { first: string; second: string; comparison: Comparison } =
    $props();
  let shown = $state(STEP);
  const byStatus = $derived(Map.groupBy(comparison.files, ({ status }) => status));
  const files = $derived(ORDER.flatMap((status) => byStatus.get(status) ?? []));
  const chosen = $derived(files.find(({ path }) => path === workspace.params['path']) ?? files[0]);

  function choose({ path }: ComparedFile): void {
    workspace.setParams({ tab: 'compare', first, second, path }, { replace: true });
  }
</script>

{#snippet digest(file: ComparedFile['before'])}
  <td class="digest" title={file && formatBytes(file.size)}>
    {#if file}<Digest value={file.sha256} length={10} />{:else}<span class="muted">
        absent
      </span>{/if}
  </td>
{/snippet}

<Section title={comparison.identical ? 'The captures are byte-identical' : 'The captures differ'}>
  {#snippet actions()}
    {#each ORDER.filter((status) => byStatus.has(status)) as status (status)}
      <StatusBadge {status} count={byStatus.get(status)?.length} />
    {/each}
    <LinkToClaim
      target={{ type: 'comparison', from: first, to: second, identical: comparison.identical }}
    />
  {/snippet}
  <div class="card files">
    <table class="table" aria-label="Compared files">
      <thead>
        <tr>
          <th>Status</th>
          <th>File</th>
          <th class="digest">{first}</th>
          <th class="digest">{second}</th>
          <th class="numeric">First difference</th>
        </tr>
      </thead>
      <tbody>
        {#each files.slice(0, shown) as file (file)}
          <tr class={[file === chosen && 'selected']}>
            <td><StatusBadge status={file.status} /></td>
            <td class="mono path">
              <button
                type="button"
                class="link"
                aria-current={file === chosen}
                onclick={() => choose(file)}
              >
                {file.path}
              </button>
              {#if file.from}<div class="muted">was {file.from}</div>{/if}
            </td>
            {@render digest(file.before)}
            {@render digest(file.after)}
            <td class="numeric mono">
              {file.first_difference === null ? '' : `byte ${formatCount(file.first_difference)}`}
            </td>
          </tr>
        {/each}
      </tbody>
    </table>
    {#if files.length > shown}
      <div class="padded">
        <Button size="sm" onclick={() => (shown += STEP)}>
          Show more of {counted(files.length, 'file')}
        </Button>
      </div>
    {/if}
  </div>
</Section>
{#if chosen}
  {#key chosen.path}<FileDifference {first} {second} file={chosen} />{/key}
{/if}

<style>
  .files {
    max-height: 232px;
    overflow: auto;
  }
  thead th {
    z-index: 1;
  }
  .path {
    width: 100%;
    overflow-wrap: anywhere;
  }
  td:not(.path) {
    white-space: nowrap;
  }
  @container (width < 800px) {
    .digest {
      display: none;
    }
  }
</style>
