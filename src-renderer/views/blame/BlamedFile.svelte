<script lang="ts">
  import { dayOf } from '../../../src-main/model/time.ts';
  import { query, workspace } from '../../state/index.ts';
  import { counted, formatCount } from '../../ui/format.ts';
  import { Loaded, VirtualList } from '../../ui/index.ts';
  import WriteCard from './WriteCard.svelte';

  const { path, text }: { path: string; text: string } = $props();

  const blamed = query('blame.file', () => ({ contract: workspace.contract, path, text }));
  const lines = $derived(blamed.value?.lines ?? []);
  const traced = $derived(lines.filter(({ write }) => write !== null));
  const chosen = $derived(lines[Number(workspace.params['line']) - 1] ?? traced[0]);
</script>

<Loaded query={blamed} label="Tracing each line">
  {#snippet children({ writes, taken_for })}
    {const write = $derived(writes[chosen?.write ?? -1])}
    <div class="split">
      <div class="lines grow">
        <VirtualList count={lines.length} rowHeight={24} label="Lines of {path}">
          {#snippet row(index)}
            {const line = $derived(lines[index])}
            {const own = $derived(writes[line?.write ?? -1])}
            {const opens = $derived(lines[index - 1]?.write !== line?.write)}
            <button
              type="button"
              class={['line', { opens, kin: own !== undefined && own === write }]}
              aria-current={line === chosen}
              onclick={() => workspace.setParams({ line: String(index + 1) }, { replace: true })}
            >
              <span class={['small truncate', { muted: !own || !opens }]} title={own?.run}>
                {own ? [dayOf(own.at), own.run].filter(Boolean).join(' · ') : 'no admitted write'}
              </span>
              <span class="muted mono numeric">{index + 1}</span>
              <span class="mono code" title={line?.text}>{line?.text}</span>
            </button>
          {/snippet}
        </VirtualList>
      </div>
      <aside class="stack" aria-label="The write of the chosen line">
        {#if write}<WriteCard {write} />{:else}
          <p class="muted">
            No admitted write added {chosen ? `line ${chosen.line}` : 'any of its lines'}. A person,
            a formatter or a run outside the contract may have.
          </p>
        {/if}
      </aside>
    </div>
    <div class="statusbar muted">
      <span class="truncate">
        {formatCount(traced.length)} of {counted(lines.length, 'line')} traced.
        {taken_for === null
          ? `No admitted write is to a file named ${path}.`
          : `By its name and content, it is taken for ${taken_for}.`}
      </span>
    </div>
  {/snippet}
</Loaded>

<style>
  .lines {
    display: flex;
    flex-direction: column;
    min-width: 0;
  }

  .line {
    display: grid;
    grid-template-columns: minmax(0, 220px) 40px minmax(0, 1fr);
    gap: var(--space-3);
    align-items: center;
    width: 100%;
    height: 100%;
    padding: 0 var(--space-3);
    border-left: 3px solid transparent;
    text-align: left;
  }

  .opens {
    border-top: var(--hairline);
  }

  .kin {
    border-left-color: var(--accent);
  }

  .line:hover,
  .line[aria-current='true'] {
    background: var(--bg-hover);
  }

  .code {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: pre;
    tab-size: 2;
  }

  aside {
    flex: 0 0 34%;
    min-width: 0;
    padding: var(--space-3);
    overflow-y: auto;
    border-left: var(--hairline);
  }
</style>
