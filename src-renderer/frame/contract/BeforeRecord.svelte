<script lang="ts">
  import ArrowLeftToLine from '@lucide/svelte/icons/arrow-left-to-line';
  import X from '@lucide/svelte/icons/x';
  import type { CallError } from '../../host/index.ts';
  import { workspace } from '../../state/index.ts';
  import { tryBefore, tryContract } from '../../state/contract-changes.ts';
  import { Button, Checkbox, IconButton, Popover, RecordChip, TextInput } from '../../ui/index.ts';

  let text = $state('');
  let error = $state.raw<CallError>();

  async function apply(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    error = await tryBefore(text.trim());
  }
</script>

{#if workspace.contract.before === undefined}
  <Popover label="Before a record" width={320} align="end">
    {#snippet trigger(attributes)}
      <Button variant="ghost" size="sm" icon={ArrowLeftToLine} {...attributes}>
        Before a record
      </Button>
    {/snippet}
    <form class="stack" onsubmit={apply}>
      <TextInput
        label="Record id or ref"
        hint="Admits what its owner could read strictly before it. Where files have no clock, what they name came first."
        mono
        required
        bind:value={text}
        error={error && `${error.message} ${error.remedy}`}
      />
      <Button type="submit" variant="primary">Set the contract</Button>
    </form>
  </Popover>
{:else}
  <span class="row before">
    <span class="muted small">Before</span>
    <RecordChip ref={workspace.contract.before} />
    <Checkbox
      label="All owners"
      checked={workspace.contract.allOwners ?? false}
      onchange={(isOn) => tryContract({ allOwners: isOn || undefined, owner: undefined })}
    />
    <IconButton
      icon={X}
      size="sm"
      label="Remove this bound"
      onclick={() => workspace.amendContract({ before: undefined, allOwners: undefined })}
    />
  </span>
{/if}

<style>
  form {
    padding: var(--space-1);
  }
  .before {
    gap: var(--space-1);
  }
</style>
