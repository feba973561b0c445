<script lang="ts">
  import type { Contract } from '../../../src-main/model/contract.ts';
  import { workspace } from '../../state/index.ts';
  import { Button, Checkbox, Select, TextInput } from '../../ui/index.ts';

  let { contract = $bindable() }: { contract: Contract } = $props();

  const LEVELS = [
    { value: 'lenient', label: 'Lenient' },
    { value: 'standard', label: 'Standard' },
    { value: 'strict', label: 'Strict' },
  ] as const;

  const whose = $derived(contract.run === undefined ? 'owner' : 'run');

  const amend = (terms: Contract): void => void (contract = { ...contract, ...terms });
</script>

<fieldset class="stack">
  <legend class="visually-hidden">Contract</legend>
  <div class="terms">
    <TextInput
      label="Owner"
      mono
      placeholder="Any"
      bind:value={() => contract[whose] ?? '', (name) => amend({ [whose]: name || undefined })}
    />
    {#if contract.before === undefined}
      <TextInput
        label="Cutoff"
        mono
        placeholder="None"
        bind:value={() => contract.cutoff ?? '', (cutoff) => amend({ cutoff: cutoff || undefined })}
      />
    {:else}
      <TextInput
        label="Before the record"
        mono
        bind:value={() => contract.before ?? '', (before) => amend({ before: before || undefined })}
      />
    {/if}
    <Select
      label="Integrity"
      options={LEVELS}
      value={contract.integrity ?? 'standard'}
      onchange={(integrity) => amend({ integrity })}
    />
  </div>
  {#if contract[whose] !== undefined}
    <Checkbox
      label="With its sub-agents"
      checked={whose === 'run'}
      onchange={(isRun) =>
        amend(
          isRun
            ? { owner: undefined, run: contract.owner }
            : { owner: contract.run, run: undefined },
        )}
    />
  {/if}
  {#if contract.before !== undefined}
    <Checkbox
      label="All that was logged before it, whoever owns it"
      checked={contract.allOwners ?? false}
      onchange={(isAll) => amend({ allOwners: isAll || undefined })}
    />
  {/if}
  <div class="row">
    <div class="grow">
      <Checkbox
        label="The record is complete, so silence means no"
        checked={contract.complete ?? false}
        onchange={(complete) => amend({ complete })}
      />
    </div>
    <Button size="sm" variant="ghost" onclick={() => (contract = workspace.contract)}>
      Copy the contract bar
    </Button>
  </div>
</fieldset>

<style>
  .terms {
    display: grid;
    grid-template-columns: 1fr 1.2fr 110px;
    gap: var(--space-3);
  }
</style>
