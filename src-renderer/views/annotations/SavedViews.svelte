<script lang="ts">
  import Bookmark from '@lucide/svelte/icons/bookmark';
  import X from '@lucide/svelte/icons/x';
  import type { SavedView } from '../../../src-main/claims/annotations/saved-views.ts';
  import type { Filter } from '../../../src-main/model/filter.ts';
  import { command, query, workspace } from '../../state/index.ts';
  import { Button, IconButton, Popover, TextInput } from '../../ui/index.ts';

  const { filter, onapply }: { filter: Filter; onapply: (filter: Filter) => void } = $props();
  const views = query('view.list', () => ({}));
  let name = $state('');

  async function save(event: Event): Promise<void> {
    event.preventDefault();
    if (name.trim() && (await command('view.save', { name, contract: workspace.contract, filter })))
      name = '';
  }

  function apply(view: SavedView, close: () => void): void {
    workspace.setContract(view.contract);
    onapply(view.filter);
    close();
  }
</script>

<Popover label="Saved views" width={300} align="end">
  {#snippet trigger(attributes)}
    <Button icon={Bookmark} {...attributes}>Views</Button>
  {/snippet}
  {#snippet children(close)}
    {#each views.value ?? [] as view (view.name)}
      <div class="row">
        <button type="button" class="option grow" onclick={() => apply(view, close)}>
          <span class="truncate">{view.name}</span>
        </button>
        <IconButton
          icon={X}
          size="sm"
          label="Remove the view {view.name}"
          onclick={() => command('view.remove', { name: view.name })}
        />
      </div>
    {/each}
    <form class="stack padded" onsubmit={save}>
      <TextInput label="Save this contract and filter as" bind:value={name} />
      <div class="row">
        <Button type="submit" size="sm" disabled={!name.trim()}>Save view</Button>
      </div>
    </form>
  {/snippet}
</Popover>
