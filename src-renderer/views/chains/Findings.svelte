<script lang="ts">
  import Flag from '@lucide/svelte/icons/flag';
  import { FINDING_LEVELS } from '../../../src-main/model/levels.ts';
  import { query, workspace } from '../../state/index.ts';
  import { ownerNames } from '../../state/owner-names.svelte.ts';
  import { Button, EmptyState, Loaded, Section } from '../../ui/index.ts';
  import KeptRemarks from '../claims/KeptRemarks.svelte';
  import CheckStatuses from './CheckStatuses.svelte';
  import FindingCard from './FindingCard.svelte';
  import Pager from '../../ui/Pager.svelte';

  const PAGE = 25;
  const nameOf = ownerNames();
  let offset = $state(0);
  const code = $derived(workspace.params['code']);
  const level = $derived(FINDING_LEVELS.find((each) => each === workspace.params['level']));
  const audit = query('audit.run', () => ({
    contract: workspace.contract,
    code,
    level,
    offset,
    limit: PAGE,
  }));
</script>

<!-- With no finding it holds nothing to focus, and must still scroll by keyboard. -->
<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<div class="page" role="group" aria-label="Findings and checks" tabindex="0">
  <div class="halves">
    <Section
      title="Findings"
      count={audit.value?.total}
      description="A finding has no power. You can acknowledge it, add a note, or cite it in a claim."
    >
      {#snippet actions()}
        {#if code}
          <Button
            size="sm"
            onclick={() => workspace.setParams({ code: undefined, level: undefined })}
          >
            Show all findings
          </Button>
        {/if}
      {/snippet}
      <Loaded query={audit} label="Running the checks">
        {#snippet children({ findings, total, orphaned_notes })}
          {#each findings as finding (finding.id)}
            <FindingCard {finding} offersChain ownerName={finding.owner && nameOf(finding.owner)} />
          {:else}
            <div class="card">
              <EmptyState
                icon={Flag}
                title="No finding under this contract"
                description="The checks look for particular things. It does not mean that nothing went wrong."
              />
            </div>
          {/each}
          <Pager noun="findings" bind:offset size={PAGE} {total} />
          <KeptRemarks kept={orphaned_notes} />
        {/snippet}
      </Loaded>
    </Section>
    <CheckStatuses />
  </div>
</div>

<style>
  .halves {
    display: grid;
    grid-template-columns: minmax(0, 3fr) minmax(0, 2fr);
    gap: var(--space-5);
    align-items: start;
  }

  @container (width < 900px) {
    .halves {
      grid-template-columns: minmax(0, 1fr);
    }
  }
</style>
