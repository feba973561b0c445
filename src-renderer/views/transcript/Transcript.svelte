<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import MessagesSquare from '@lucide/svelte/icons/messages-square';
  import { chooseOwner } from '../../state/contract-changes.ts';
  import { query, session, workspace } from '../../state/index.ts';
  import { Button, EmptyState, Loaded, ViewHeader } from '../../ui/index.ts';
  import Pager from '../../ui/Pager.svelte';
  import Conversation from './Conversation.svelte';
  import RunList from './RunList.svelte';

  const RUNS_IN_A_PAGE = 100;

  const { owner, run, before, cutoff } = $derived(workspace.contract);
  const isOwnerChosen = $derived((owner ?? run ?? before) !== undefined);
  // Another contract starts again at the first page.
  let offset = $derived(workspace.contract && 0);
  const runs = query('runs.list', () => ({
    contract: workspace.contract,
    offset,
    limit: RUNS_IN_A_PAGE,
  }));
  const total = $derived(runs.value?.total);
  const isBeforeAnyTurn = $derived(
    total === 0 && isOwnerChosen && (cutoff ?? before) !== undefined,
  );
</script>

{#if total === 1 || isBeforeAnyTurn}
  <Conversation>
    {#if isOwnerChosen}
      <Button variant="ghost" icon={ArrowLeft} onclick={() => chooseOwner(undefined)}>
        All runs
      </Button>
    {/if}
  </Conversation>
{:else}
  <ViewHeader title="Transcript" description="Each run and each sub-agent has its own conversation">
    {#snippet actions()}
      <Pager {offset} size={RUNS_IN_A_PAGE} total={total ?? 0} onchange={(to) => (offset = to)} />
    {/snippet}
  </ViewHeader>
  <div class="page">
    <Loaded query={runs}>
      {#snippet children(value)}
        {#if value.total > 0}
          <RunList runs={value.runs} />
        {:else}
          <EmptyState
            icon={MessagesSquare}
            title="No conversation is admitted"
            description="The logs of coding agents, benchmarks and tracing tools are read here, as far as the contract admits them."
          >
            {#if isOwnerChosen || cutoff !== undefined}
              <Button onclick={() => workspace.setContract({})}>Reset the contract</Button>
            {/if}
            <Button variant="primary" onclick={() => session.chooseEvidence('files')}>
              Import a log
            </Button>
          </EmptyState>
        {/if}
      {/snippet}
    </Loaded>
  </div>
{/if}
