<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import type { ComponentProps } from 'svelte';
  import { query, workspace } from '../../state/index.ts';
  import { Button, Section } from '../../ui/index.ts';
  import AssertDecision from './AssertDecision.svelte';
  import AssertedDecision from './AssertedDecision.svelte';

  const { ref }: { ref: string } = $props();

  const record = query('decision.inRecord', () => ({ ref, contract: workspace.contract }));
  let start = $state.raw<ComponentProps<typeof AssertDecision>['start']>();

  function assertSelection(): void {
    const selected = getSelection()?.toString().trim() ?? '';
    start = { quote: record.value?.text.includes(selected) ? selected : '' };
  }
</script>

{#if record.value}
  {const { asserted, suggestions } = $derived(record.value)}
  <Section title="Decisions in its words" level={3} count={asserted.length || undefined}>
    {#snippet actions()}
      <Button size="sm" variant="ghost" icon={Plus} onclick={assertSelection}>
        Assert a decision
      </Button>
    {/snippet}
    {#each asserted as decision (decision.id)}<div><AssertedDecision {decision} /></div>{/each}
    {#each suggestions as suggestion, at (at)}
      <div class="row">
        <span class="muted small grow">Reads like a decision: <q>{suggestion.quote}</q></span>
        <Button size="sm" onclick={() => (start = suggestion)}>Review</Button>
      </div>
    {/each}
  </Section>
{/if}

{#if start}<AssertDecision {ref} {start} onclose={() => (start = undefined)} />{/if}

<style>
  div {
    overflow-wrap: anywhere;
  }
</style>
