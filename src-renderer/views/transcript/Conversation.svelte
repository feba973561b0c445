<script lang="ts">
  import Search from '@lucide/svelte/icons/search';
  import { tick, untrack, type Snippet } from 'svelte';
  import { query, workspace } from '../../state/index.ts';
  import { counted } from '../../ui/format.ts';
  import { Button, EmptyState, Loaded, Segmented, TextInput, ViewHeader } from '../../ui/index.ts';
  import Pager from '../../ui/Pager.svelte';
  import Entry from './Entry.svelte';

  const ENTRIES_IN_A_PAGE = 100;
  const SHOWN = [
    { value: 'conversation', label: 'Conversation' },
    { value: 'failures', label: 'Failures' },
    { value: 'everything', label: 'Everything' },
  ] as const;

  const { children }: { children: Snippet } = $props();

  const show = $derived(
    SHOWN.find(({ value }) => value === workspace.params['show'])?.value ?? 'conversation',
  );
  let search = $state('');
  let scroller = $state<HTMLElement>();

  let hasArrived = false;

  /** The inspected record matters most, until a cutoff moves: then it is the last that was readable. */
  let place = $derived.by((): { offset?: number; around?: 'end' | { ref: string } } => {
    void [show, search];
    const { cutoff, before } = workspace.contract;
    const ref = untrack(() => workspace.inspected);
    if ((cutoff ?? before) !== undefined && (hasArrived || ref === undefined))
      return { around: 'end' };
    return ref === undefined ? {} : { around: { ref } };
  });

  const page = query('transcript.page', () => ({
    contract: workspace.contract,
    hindsight: workspace.hindsight,
    show,
    search: search.trim() || undefined,
    limit: ENTRIES_IN_A_PAGE,
    ...place,
  }));

  async function reveal({ around }: typeof place): Promise<void> {
    await tick();
    hasArrived = true;
    const { cutoff, before } = workspace.contract;
    const admitted = scroller?.querySelectorAll('.entry:not(.hatched)') ?? [];
    const last = (cutoff ?? before) === undefined ? undefined : [...admitted].at(-1);
    const target = (around !== 'end' && scroller?.querySelector('[aria-current="true"]')) || last;
    if (around && target) target.scrollIntoView({ block: 'center' });
    else scroller?.scrollTo(0, 0);
  }

  $effect(() => {
    if (page.value) void reveal(untrack(() => place));
  });
</script>

<ViewHeader title="Transcript">
  {@render children()}
  {#snippet actions()}
    <div class="find">
      <TextInput
        label="Find in this run"
        hideLabel
        placeholder="Find"
        icon={Search}
        bind:value={search}
      />
    </div>
    <Segmented
      label="Show"
      options={SHOWN}
      value={show}
      onchange={(value) => workspace.setParams({ show: value })}
    />
  {/snippet}
</ViewHeader>

<div class="page" bind:this={scroller}>
  <Loaded query={page}>
    {#snippet children({ entries, offset, total, rejected })}
      <div class="stack column">
        {#if entries.length > 0}
          <ol class="plain-list" aria-label="Conversation">
            {#each entries as entry, at (entry.ref)}
              <Entry
                {entry}
                previous={entries[at - 1]}
                stretch={entries.slice(0, at).findLast(({ context }) => context !== 'harness')
                  ?.context}
              />
            {/each}
          </ol>
        {:else}
          <EmptyState
            title={show === 'failures' ? 'No failure is admitted' : 'Nothing to read'}
            description={search
              ? `Nothing that is admitted holds "${search}".`
              : 'This covers only what the contract admits.'}
          />
        {/if}
        {#if rejected.out_of_context && !workspace.hindsight}
          <p class="muted small">
            This is the agent's view. It leaves out
            {counted(rejected.out_of_context, 'record')} that the log had by then and the model did not.
          </p>
        {/if}
        {#if rejected.after_cutoff && !workspace.hindsight && offset + entries.length === total}
          <div class="card padded hatched row wrap">
            <span class="grow">
              <strong>The contract ends here.</strong>
              {counted(rejected.after_cutoff, 'later record is', 'later records are')} not admitted.
            </span>
            <Button size="sm" onclick={() => (workspace.hindsight = true)}>
              Show with hindsight
            </Button>
          </div>
        {/if}
      </div>
    {/snippet}
  </Loaded>
</div>

{#if page.value && page.value.total > ENTRIES_IN_A_PAGE}
  <footer class="row">
    <Pager
      offset={page.value.offset}
      size={ENTRIES_IN_A_PAGE}
      total={page.value.total}
      onchange={(offset) => (place = { offset })}
    />
  </footer>
{/if}

<style>
  .find {
    width: 150px;
  }

  .column {
    width: min(100%, 900px);
    margin: 0 auto;
  }

  footer {
    justify-content: center;
    padding: var(--space-1);
    border-top: var(--hairline);
  }
</style>
