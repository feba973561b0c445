<script lang="ts">
  import type { Output } from '../../host/index.ts';
  import { query, workspace } from '../../state/index.ts';
  import { counted, formatBytes, formatMoment } from '../../ui/format.ts';
  import { Badge, Button, Loaded, Notice } from '../../ui/index.ts';
  import SourceSettings from '../import/SourceSettings.svelte';
  import WithdrawDialog from '../import/WithdrawDialog.svelte';
  import Problems from './Problems.svelte';
  import Sources from './Sources.svelte';

  const {
    captures,
    tab,
  }: { captures: Output<'case.summary'>['captures']; tab: 'sources' | 'problems' } = $props();

  const PROBLEMS_AT_ONCE = 300;
  const chosen = $derived(
    captures.find(({ name }) => name === workspace.params.capture) ??
      captures.find(({ problems }) => tab === 'problems' && problems > 0) ??
      captures[0],
  );
  let problemLimit = $state(PROBLEMS_AT_ONCE);
  let adjusting = $state<{ capture: string; path: string }>();
  let settingAside = $state<{ capture: string; isWithdrawn: boolean }>();
  const receipt = query('capture.receipt', () => chosen && { capture: chosen.name, problemLimit });
</script>

<div class="captures">
  <ul class="plain-list" aria-label="Captures">
    {#each captures as { name, files, problems, withdrawn } (name)}
      <li>
        <button
          type="button"
          class="option"
          aria-current={name === chosen?.name}
          onclick={() => workspace.setParams({ capture: name })}
        >
          <span class="grow">
            <strong class="truncate" title={name}>{name}</strong>
            <span class="muted small">{counted(files, 'file')}</span>
          </span>
          {#if withdrawn}<Badge>withdrawn</Badge>{:else if problems > 0}<Badge tone="warn">
              {counted(problems, 'problem')}
            </Badge>{/if}
        </button>
      </li>
    {/each}
  </ul>
  <div class="capture">
    {#if chosen}
      {const { name, withdrawn } = $derived(chosen)}
      <div class="stack about">
        <div class="row">
          <p class="muted small grow">
            Imported by {chosen.operator} at <span class="mono">{formatMoment(chosen.at)}</span> · {counted(
              chosen.records,
              'record',
            )} · {formatBytes(chosen.bytes)}
          </p>
          <Button
            size="sm"
            onclick={() => (settingAside = { capture: name, isWithdrawn: withdrawn !== null })}
          >
            {withdrawn ? 'Restore…' : 'Withdraw…'}
          </Button>
        </div>
        {#if withdrawn}
          <Notice>
            Withdrawn by {withdrawn.by} at <span class="mono">{formatMoment(withdrawn.at)}</span>,
            so none of its records counts. Reason: {withdrawn.reason}
          </Notice>
        {/if}
      </div>
    {/if}
    <Loaded query={receipt}>
      {#snippet children(value)}
        {const adjust = (path: string): void => void (adjusting = { capture: value.capture, path })}
        {#key value.capture}
          {#if tab === 'sources'}
            <Sources sources={value.sources} onadjust={adjust} />
          {:else}
            <Problems
              receipt={value}
              onadjust={adjust}
              onmore={() => (problemLimit += PROBLEMS_AT_ONCE)}
            />
          {/if}
        {/key}
      {/snippet}
    </Loaded>
  </div>
</div>
{#if adjusting}<SourceSettings {...adjusting} onclose={() => (adjusting = undefined)} />{/if}
{#if settingAside}<WithdrawDialog
    {...settingAside}
    onclose={() => (settingAside = undefined)}
  />{/if}

<style>
  .captures {
    display: flex;
    flex: 1;
    min-height: 0;
  }
  ul {
    flex: none;
    width: 220px;
    padding: var(--space-2);
    border-right: var(--hairline);
    overflow: auto;
  }
  .option {
    padding-block: var(--space-1);
  }
  strong {
    display: block;
    font-weight: 500;
  }
  .capture {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
  }
  .about {
    padding: var(--space-2) var(--space-4);
    border-bottom: var(--hairline);
  }
  @container (width < 800px) {
    ul {
      width: 160px;
    }
  }
</style>
