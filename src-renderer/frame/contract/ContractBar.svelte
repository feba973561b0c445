<script lang="ts">
  import Eye from '@lucide/svelte/icons/eye';
  import EyeOff from '@lucide/svelte/icons/eye-off';
  import RotateCcw from '@lucide/svelte/icons/rotate-ccw';
  import { chooseOwner } from '../../state/contract-changes.ts';
  import { contractSummary } from '../../state/contract-summary.ts';
  import { query, workspace } from '../../state/index.ts';
  import { Badge, Button, Checkbox, Popover } from '../../ui/index.ts';
  import OwnerList from '../../views/runs/OwnerList.svelte';
  import BeforeRecord from './BeforeRecord.svelte';
  import CutoffInput from './CutoffInput.svelte';
  import CutoffSlider from './CutoffSlider.svelte';
  import IntegrityTerms from './IntegrityTerms.svelte';
  import Presets from './Presets.svelte';
  import Tally from './Tally.svelte';
  import TermButton from './TermButton.svelte';

  const summary = contractSummary();
  const axis = $derived(summary.value?.axis);
  const isOnOtherClock = $derived(
    summary.value?.contract.cutoff !== undefined && axis?.position === null,
  );
  const owner = $derived(
    workspace.owner ??
      (workspace.contract.before === undefined ? undefined : summary.value?.contract.owner),
  );
  const names = query('owner.list', () =>
    owner === undefined ? undefined : { search: owner, contract: workspace.contract },
  );
  const name = $derived(names.value?.named.find((each) => each.owner === owner)?.name);
  /** The axis is still the last owner's, and would give a cutoff from the wrong run. */
  const isAxisStale = $derived(
    summary.isLoading && (summary.value?.contract.owner ?? summary.value?.contract.run) !== owner,
  );
</script>

<section aria-label="Contract" aria-busy={isAxisStale}>
  <div class="row">
    <div class="owner">
      <Popover label="Owner" width={400}>
        {#snippet trigger(attributes)}<TermButton
            term="Owner"
            value={name ?? owner ?? 'All owners'}
            title={owner ?? 'All owners'}
            {...attributes}
          />{/snippet}
        {#snippet children(close)}<OwnerList
            chosen={owner}
            offersAll
            onchoose={(chosen) => {
              void chooseOwner(chosen);
              close();
            }}
          />
          {#if workspace.owner !== undefined}
            <div class="padded">
              <Checkbox
                label="With its sub-agents"
                checked={workspace.contract.run !== undefined}
                onchange={(isWith) =>
                  workspace.amendContract({
                    owner: isWith ? undefined : owner,
                    run: isWith ? owner : undefined,
                  })}
              />
            </div>
          {/if}{/snippet}
      </Popover>
    </div>
    <div class="row grow cutoff" inert={isAxisStale}>
      <span class="muted">Cutoff</span>
      {#if axis}
        <CutoffSlider {axis} />
      {:else if summary.value}
        <span class="muted small truncate idle">
          {owner === undefined
            ? 'No shared clock. Choose an owner to move it.'
            : 'This owner has no dated record.'}
        </span>
      {/if}
    </div>
    <CutoffInput />
    <div class="integrity"><IntegrityTerms /></div>
  </div>
  <div class="row outcome">
    {#if summary.error}
      <p class="small problem" role="alert">{summary.error.message} {summary.error.remedy}</p>
    {:else if summary.value}
      <Tally admitted={summary.value.admitted} rejected={summary.value.rejected} />
    {/if}
    {#if isOnOtherClock}<Badge tone="warn">
        these records count in {axis?.clock === 'ordinal' ? 'ordinals' : 'moments'}
      </Badge>{/if}
    {#if workspace.contract.run !== undefined}<Badge>with its sub-agents</Badge>{/if}
    {#if workspace.contract.complete}<Badge tone="warn">declared complete</Badge>{/if}
    <span class="grow"></span>
    {#if Object.keys(workspace.contract).length > 0}
      <Button
        variant="ghost"
        size="sm"
        icon={RotateCcw}
        aria-label="Reset the contract"
        onclick={() => workspace.setContract({})}
      >
        Reset
      </Button>
    {/if}
    <BeforeRecord />
    {#if axis}<span class="presets" inert={isAxisStale}><Presets {axis} /></span>{/if}
    <span class="hindsight">
      <Button
        variant="ghost"
        size="sm"
        icon={workspace.hindsight ? Eye : EyeOff}
        title="Show the records that the contract rejects"
        aria-pressed={workspace.hindsight}
        onclick={() => (workspace.hindsight = !workspace.hindsight)}
      >
        Hindsight
      </Button>
    </span>
  </div>
</section>

<style>
  section {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 6px;
    padding: 10px var(--space-5) 6px;
    border-bottom: var(--hairline);
    background: var(--bg-subtle);
  }
  .owner {
    flex: 0 1 220px;
    min-width: 130px;
  }
  .cutoff {
    gap: 2px;
    min-width: 170px;
    margin-left: var(--space-2);
  }
  .idle {
    flex: 1;
    margin: 0 var(--space-2);
    padding: 2px var(--space-2);
    border: 1px dashed var(--border-strong);
    border-radius: var(--radius);
    text-align: center;
  }
  .integrity {
    flex: none;
    width: 160px;
  }
  .outcome {
    min-height: 24px;
  }
  .presets {
    --control: 24px;
    display: contents;
  }
  .problem {
    color: var(--bad);
  }
  .hindsight {
    --accent: var(--hindsight);
    --accent-soft: var(--hindsight-soft);
    display: contents;
  }
</style>
