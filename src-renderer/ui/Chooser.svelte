<script lang="ts" generics="Item">
  import Search from '@lucide/svelte/icons/search';
  import type { Snippet } from 'svelte';
  import TextInput from './TextInput.svelte';

  interface Props {
    label: string;
    search: string;
    /** Those that match `search`. */
    items: readonly Item[];
    /** While `items` lag behind `search`, Enter waits for them. */
    isLoading?: boolean;
    item: Snippet<[Item]>;
    onchoose: (item: Item) => void;
  }

  let { label, search = $bindable(), items, isLoading = false, item, onchoose }: Props = $props();
  const id = $props.id();
  const STEPS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 };

  let wanted = $state(0);
  let isEntered = $state(false);
  const active = $derived(Math.min(wanted, items.length - 1));

  $effect(() => {
    if (!isEntered || isLoading) return;
    isEntered = false;
    const chosen = items[active];
    if (chosen !== undefined) onchoose(chosen);
  });

  function press(event: KeyboardEvent): void {
    const by = STEPS[event.key];
    if (event.isComposing || (!by && event.key !== 'Enter')) return;
    event.preventDefault();
    if (!by) isEntered = true;
    else if (items.length > 0) wanted = (active + by + items.length) % items.length;
    document.getElementById(`${id}-${active}`)?.scrollIntoView({ block: 'nearest' });
  }
</script>

<TextInput
  {label}
  hideLabel
  icon={Search}
  placeholder={label}
  role="combobox"
  aria-expanded={items.length > 0}
  aria-controls={id}
  aria-activedescendant={active < 0 ? undefined : `${id}-${active}`}
  bind:value={search}
  oninput={() => (wanted = 0)}
  onkeydown={press}
/>
<div {id} class="choices" role="listbox" aria-label="Matches" hidden={items.length === 0}>
  {#each items as each, at (at)}
    <!-- svelte-ignore a11y_click_events_have_key_events -->
    <div
      id="{id}-{at}"
      class="option"
      role="option"
      tabindex="-1"
      aria-selected={at === active}
      onpointermove={() => (wanted = at)}
      onclick={() => onchoose(each)}
    >
      {@render item(each)}
    </div>
  {/each}
</div>
{#if items.length === 0 && !isLoading}<p class="muted padded">Nothing matches.</p>{/if}

<style>
  .choices {
    max-height: 336px;
    margin-top: 6px;
    overflow: auto;
  }
</style>
