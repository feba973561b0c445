<script lang="ts">
  import GitCompare from '@lucide/svelte/icons/git-compare';
  import { query, session, workspace } from '../../state/index.ts';
  import { Button, EmptyState, Loaded, LoadingState, Select } from '../../ui/index.ts';
  import ComparedFiles from './ComparedFiles.svelte';

  const { captures }: { captures: readonly string[] } = $props();

  const known = (...names: (string | undefined)[]): string =>
    names.find((name) => name !== undefined && captures.includes(name)) ?? '';
  const first = $derived(known(workspace.params['first'], 'before', captures.at(-2)));
  const second = $derived(
    known(
      workspace.params['second'],
      'after',
      captures.findLast((name) => name !== first),
    ),
  );
  const options = $derived(captures.map((name) => ({ value: name, label: name })));
  const comparison = query('captures.compare', () =>
    captures.length > 1 ? { first, second } : undefined,
  );

  function choose(change: { first: string } | { second: string }): void {
    workspace.setParams({ tab: 'compare', first, second, ...change });
  }
</script>

{#if captures.length < 2}
  <EmptyState
    icon={GitCompare}
    title="Comparing takes two captures"
    description="Import the same folder before and after an event to see which files kept their bytes."
  >
    <Button variant="primary" onclick={() => session.chooseEvidence('folder')}>
      Import a folder
    </Button>
  </EmptyState>
{:else}
  <div class="choices">
    <Select label="First capture" {options} value={first} onchange={(first) => choose({ first })} />
    <Select
      label="Second capture"
      {options}
      value={second}
      onchange={(second) => choose({ second })}
    />
  </div>
  <!-- The last answer is about other captures, so it must not stay under the new names. -->
  {#if comparison.input?.first !== first || comparison.input.second !== second}
    <LoadingState label="Comparing…" />
  {:else}
    <Loaded query={comparison}>
      {#snippet children(value)}<ComparedFiles {first} {second} comparison={value} />{/snippet}
    </Loaded>
  {/if}
{/if}

<style>
  .choices {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 240px));
    gap: var(--space-3);
  }
</style>
