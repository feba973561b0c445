<script lang="ts">
  import Search from '@lucide/svelte/icons/search';
  import { workspace } from '../../state/index.ts';
  import { TextInput } from '../../ui/index.ts';

  const { label, placeholder }: { label: string; placeholder: string } = $props();

  const PAUSE_MS = 120;
  const searched = $derived(workspace.params.search ?? '');
  let text = $derived(searched);
  let box: HTMLElement;

  $effect(() => {
    const search = text;
    if (search === searched) return;
    const timer = setTimeout(
      () => workspace.setParams({ search: search || undefined }, { replace: searched !== '' }),
      PAUSE_MS,
    );
    return () => clearTimeout(timer);
  });

  function focusOnSlash(event: KeyboardEvent): void {
    const isTyping =
      event.target instanceof Element && event.target.closest('input, textarea, select, dialog');
    if (event.key !== '/' || isTyping) return;
    event.preventDefault();
    box.querySelector('input')?.select();
  }
</script>

<svelte:window onkeydown={focusOnSlash} />

<div bind:this={box}>
  <TextInput type="search" {label} hideLabel {placeholder} icon={Search} bind:value={text} />
</div>

<style>
  div {
    flex: 1 1 150px;
    max-width: 300px;
  }
</style>
