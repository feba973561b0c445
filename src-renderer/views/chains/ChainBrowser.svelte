<script lang="ts">
  import List from '@lucide/svelte/icons/list';
  import Waypoints from '@lucide/svelte/icons/waypoints';
  import { query, session, workspace } from '../../state/index.ts';
  import { counted } from '../../ui/format.ts';
  import { Button, EmptyState, Loaded, Popover, Section } from '../../ui/index.ts';
  import ChainLinks from './ChainLinks.svelte';
  import ChainPicture from './ChainPicture.svelte';
  import FindingCard from './FindingCard.svelte';
  import Legend from './Legend.svelte';
  import LifecycleStrip from './LifecycleStrip.svelte';
  import Pager from '../../ui/Pager.svelte';
  import SubjectList from './SubjectList.svelte';

  const RECORDS_IN_A_PICTURE = 60;

  const opening = query('chain.subjects', () => ({ contract: workspace.contract, limit: 1 }));
  const subject = $derived(workspace.params['subject'] ?? opening.value?.subjects[0]?.subject);
  let offset = $state(0);
  const chosen = query('chain.get', () =>
    subject === undefined
      ? undefined
      : { contract: workspace.contract, subject, offset, limit: RECORDS_IN_A_PICTURE },
  );
  const isNarrowed = $derived(Object.keys(workspace.contract).length > 0);

  function choose(next: string): void {
    offset = 0;
    workspace.setParams({ subject: next });
  }
</script>

{#snippet picker()}
  <div class="picker">
    <Popover label="Subjects" width={300}>
      {#snippet trigger(attributes)}
        <Button size="sm" icon={List} {...attributes}>Subjects</Button>
      {/snippet}
      {#snippet children(close)}
        <SubjectList
          current={chosen.value?.subject}
          onchoose={(next) => {
            choose(next);
            close();
          }}
        />
      {/snippet}
    </Popover>
  </div>
{/snippet}

<Loaded query={opening} label="Tracing chains">
  {#snippet children({ total })}
    {#if total === 0}
      <EmptyState
        icon={Waypoints}
        title="No chain to show"
        description="A chain is made of an agent's briefs, calls and reports, or of tasks, reviews, decisions and lifecycle writes. None of these is admitted."
      >
        {#if isNarrowed}
          <Button onclick={() => workspace.setContract({})}>Clear the contract</Button>
        {:else}
          <Button onclick={() => session.chooseEvidence('folder')}>Import a project folder</Button>
        {/if}
      </EmptyState>
    {:else}
      <div class="split">
        <nav aria-label="Chains by subject">
          <SubjectList current={chosen.value?.subject} onchoose={choose} />
        </nav>
        <div class="page grow">
          <Loaded query={chosen}>
            {#snippet children(chain)}
              {#if chain}
                <div class="stack">
                  <div class="row">
                    {@render picker()}
                    <h2 class={['truncate', { mono: !chain.run }]} title={chain.subject}>
                      {chain.run?.title ?? chain.subject}
                    </h2>
                    <span class="muted small grow size">{counted(chain.size, 'record')}</span>
                    <Pager
                      noun="records"
                      bind:offset
                      size={RECORDS_IN_A_PICTURE}
                      total={chain.size}
                    />
                  </div>
                  {#if chain.run}<p class="muted small truncate">{chain.run.agent}</p>{/if}
                  <LifecycleStrip {chain} />
                  <ChainPicture {chain} />
                  <Legend />
                </div>
                {#if chain.findings.length > 0}
                  <Section title="Findings" count={chain.findings.length}>
                    {#each chain.findings as finding (finding.id)}<FindingCard {finding} />{/each}
                  </Section>
                {/if}
                <ChainLinks {chain} />
              {:else}
                <EmptyState
                  icon={Waypoints}
                  title="This subject has no chain under the contract"
                  description="Choose another subject, or widen the contract."
                >
                  <Button onclick={() => workspace.setParams({ subject: undefined })}>
                    Show the first chain
                  </Button>
                </EmptyState>
              {/if}
            {/snippet}
          </Loaded>
        </div>
      </div>
    {/if}
  {/snippet}
</Loaded>

<style>
  nav {
    display: flex;
    flex: none;
    width: 204px;
    padding: var(--space-3) var(--space-2) var(--space-2);
    border-right: var(--hairline);
  }

  .page {
    gap: var(--space-4);
    padding-inline: var(--space-4);
  }

  h2 {
    font-size: var(--text-lg);
  }

  .size {
    min-width: fit-content;
  }

  .picker {
    display: none;
  }

  @container (width < 900px) {
    nav {
      display: none;
    }

    .picker {
      display: block;
    }
  }
</style>
