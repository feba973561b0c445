<script lang="ts">
  interface Props {
    checked?: boolean;
    label: string;
    hideLabel?: boolean;
    hint?: string;
    disabled?: boolean;
    onchange?: (checked: boolean) => void;
  }

  let {
    checked = $bindable(),
    label,
    hideLabel = false,
    hint,
    disabled,
    onchange,
  }: Props = $props();
  const id = $props.id();

  function toggle(isChecked: boolean): void {
    checked = isChecked;
    onchange?.(isChecked);
  }
</script>

<div class="checkbox">
  <input
    {id}
    type="checkbox"
    {disabled}
    aria-describedby={hint && `${id}-hint`}
    bind:checked={() => checked ?? false, toggle}
  />
  <label for={id} class={{ 'visually-hidden': hideLabel }}>{label}</label>
  {#if hint}<p id="{id}-hint" class="muted small">{hint}</p>{/if}
</div>

<style>
  .checkbox {
    position: relative;
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    column-gap: 6px;
  }
  input {
    width: 14px;
    height: 14px;
    margin: calc((1lh - 14px) / 2) 0;
    accent-color: var(--accent-solid);
    outline-offset: 1px;
  }
  label {
    overflow-wrap: anywhere;
  }
  p {
    grid-column: 2;
  }
</style>
