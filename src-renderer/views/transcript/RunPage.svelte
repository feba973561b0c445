<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import Tag from '@lucide/svelte/icons/tag';
  import type { RunProfile } from '../../../src-main/analysis/agents/jobs/profiles.ts';
  import { leaveOwner, openOwner } from '../../state/contract-changes.ts';
  import { currentValue, query, workspace } from '../../state/index.ts';
  import { bareKeyOf } from '../../ui/keys.ts';
  import { IconButton, Tabs } from '../../ui/index.ts';
  import FileBrowser from '../files/FileBrowser.svelte';
  import LabelDialog from '../runs/LabelDialog.svelte';
  import OutcomeBadge from '../runs/OutcomeBadge.svelte';
  import Verifier from '../runs/Verifier.svelte';
  import Conversation from './Conversation.svelte';
  import Statements from './statements/Statements.svelte';
  import SubAgents from './SubAgents.svelte';

  /** There is none before the run's first turn. */
  const { run }: { run: RunProfile | undefined } = $props();

  const owner = $derived(run?.owner ?? undefined);
  const family = query('runs.list', () =>
    owner === undefined || workspace.contract.before !== undefined
      ? undefined
      : { contract: { ...workspace.contract, owner: undefined, run: owner }, limit: 1000 },
  );
  const subAgents = $derived(family.value?.runs.filter((each) => each.owner !== owner) ?? []);
  const said = query('statements.list', () =>
    owner === undefined ? undefined : { contract: workspace.contract, owner },
  );
  const statements = $derived(currentValue(said)?.statements ?? []);
  const files = query('files.list', () => ({ contract: workspace.contract, limit: 1 }));
  const isTrial = $derived(
    (run?.outcome ?? run?.reward ?? run?.exception ?? run?.graded ?? null) !== null,
  );
  const hasNoLog = $derived(isTrial && run?.messages === 0 && run.tool_calls === 0);
  const tabs = $derived(
    [
      { value: 'transcript', label: 'Transcript' },
      {
        value: 'statements',
        label: 'Statements',
        count: said.value?.not_read[0] ? undefined : (said.value?.total ?? 0),
      },
      { value: 'files', label: 'Files', count: files.value?.total ?? 0 },
      { value: 'agents', label: 'Sub-agents', count: subAgents.length },
      { value: 'verifier', label: 'Verifier', count: isTrial ? undefined : 0 },
    ].filter(({ value, count }) => count !== 0 || value === workspace.params['tab']),
  );
  const tab = $derived(
    tabs.find(({ value }) => value === workspace.params['tab'])?.value ??
      (hasNoLog ? 'verifier' : 'transcript'),
  );
  const particulars = $derived(
    [
      run?.project,
      run?.date,
      run?.agent,
      run?.model,
      hasNoLog && 'no log of the agent is admitted',
    ].filter(Boolean),
  );
  let isLabelling = $state(false);

  function labelOnKey(event: KeyboardEvent): void {
    if (bareKeyOf(event) !== 'L' || owner === undefined) return;
    event.preventDefault();
    isLabelling = true;
  }
</script>

<svelte:window onkeydown={labelOnKey} />

<header>
  <IconButton icon={ArrowLeft} label="All runs" onclick={() => leaveOwner('runs')} />
  <div class="title">
    <div class="row">
      <h1 class="truncate" title={run?.name}>{run?.name ?? 'Transcript'}</h1>
      <OutcomeBadge outcome={run?.outcome ?? null} graded={run?.graded} />
    </div>
    <p class="row muted small">
      <span class="truncate" title={owner}>{particulars.join(' · ')}</span>
      {#if run?.parent}
        {const parent = $derived(run.parent)}
        <button type="button" class="link" onclick={() => openOwner(parent, 'transcript')}>
          Its parent run
        </button>
      {/if}
    </p>
  </div>
  <Tabs
    label="This run"
    value={tab}
    options={tabs}
    onchange={(tab) => workspace.setParams({ tab })}
  />
  <IconButton
    icon={Tag}
    label="Label this run"
    aria-keyshortcuts="L"
    disabled={owner === undefined}
    onclick={() => (isLabelling = true)}
  />
</header>

{#if run && isLabelling}<LabelDialog runs={[run]} onclose={() => (isLabelling = false)} />{/if}

{#if tab === 'statements'}
  <Statements {said} />
{:else if tab === 'files'}
  <FileBrowser />
{:else if tab === 'agents'}
  <SubAgents runs={subAgents} />
{:else if tab === 'verifier' && owner !== undefined}
  <Verifier {owner} />
{:else}
  <Conversation {statements} />
{/if}

<style>
  header {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    align-items: center;
    gap: var(--space-1) var(--space-2);
    padding: var(--space-2) var(--space-5) var(--space-2) var(--space-3);
    border-bottom: var(--hairline);
  }
  .title {
    flex: 1 1 190px;
    min-width: 0;
  }
  h1 {
    font-size: var(--text-lg);
    letter-spacing: -0.01em;
  }
  .link {
    flex: none;
  }
</style>
