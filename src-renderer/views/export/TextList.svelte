<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { IconButton, TextInput } from '../../ui/index.ts';
  import { toggled } from './draft.svelte.ts';

  interface Props {
    label: string;
    placeholder: string;
    items: string[];
  }

  let { label, placeholder, items = $bindable() }: Props = $props();
  let typed = $state('');

  /** Also on leaving the field: a term that was typed and not entered must not stay in the pack. */
  function add(event: Event): void {
    event.preventDefault();
    if (typed.trim() !== '') items = toggled(items, typed.trim(), true);
    typed = '';
  }
</script>

<form onsubmit={add}>
  <TextInput {label} {placeholder} bind:value={typed} onblur={add} />
  {#if items.length > 0}
    <ul class="plain-list row wrap" aria-label="Current: {label}">
      {#each items as item (item)}
        <li>
          <span class="mono truncate" title={item}>{item}</span>
          <IconButton
            icon={X}
            size="sm"
            label="Remove {item}"
            onclick={() => (items = toggled(items, item, false))}
          />
        </li>
      {/each}
    </ul>
  {/if}
</form>

<style>
  ul {
    gap: var(--space-1);
    margin-top: var(--space-1);
  }

  li {
    display: flex;
    align-items: center;
    max-width: 100%;
    padding-left: var(--space-2);
    border-radius: var(--radius);
    background: var(--bg-hover);
  }
</style>
