<script lang="ts">
  import { workspace } from '../../state/index.ts';
  import { Checkbox, Popover } from '../../ui/index.ts';
  import TermButton from './TermButton.svelte';

  const LEVELS = [
    { value: 'lenient', label: 'Lenient', hint: 'Rejects only what a manifest contradicts.' },
    {
      value: 'standard',
      label: 'Standard',
      hint: 'Also rejects what a manifest should list and omits.',
    },
    { value: 'strict', label: 'Strict', hint: 'Admits only what a manifest lists and matches.' },
  ] as const;

  const current = $derived(
    LEVELS.find(({ value }) => value === workspace.contract.integrity) ?? LEVELS[1],
  );
</script>

<Popover label="Integrity and silence" width={340} align="end">
  {#snippet trigger(attributes)}<TermButton
      term="Integrity"
      value={current.label}
      {...attributes}
    />{/snippet}
  <div role="radiogroup" aria-label="Integrity level">
    {#each LEVELS as { value, label, hint } (value)}
      <label class="option">
        <input
          type="radio"
          name="integrity"
          checked={value === current.value}
          onchange={() => workspace.amendContract({ integrity: value })}
        />
        <span>{label}<br /><span class="muted small">{hint}</span></span>
      </label>
    {/each}
  </div>
  <div class="silence">
    <Checkbox
      label="Declare the record complete"
      hint="Silence then means “no”, not “not observed”. Every answer shows the declaration."
      checked={workspace.contract.complete ?? false}
      onchange={(complete) => workspace.amendContract({ complete })}
    />
  </div>
</Popover>

<style>
  label {
    align-items: flex-start;
    padding-block: var(--space-1);
  }
  input {
    margin: 3px 0 0;
    accent-color: var(--accent-solid);
  }
  .silence {
    margin-top: var(--space-2);
    padding: var(--space-3) var(--space-2) var(--space-1);
    border-top: var(--hairline);
  }
</style>
