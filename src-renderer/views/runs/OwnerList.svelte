<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import { query, workspace } from '../../state/index.ts';
  import { abridged, counted } from '../../ui/format.ts';
  import { Chooser, ErrorState } from '../../ui/index.ts';
  import OutcomeBadge from './OutcomeBadge.svelte';

  interface Props {
    chosen: string | undefined;
    /** Offers "All owners", which is chosen as `undefined`. */
    offersAll?: boolean;
    onchoose: (owner: string | undefined) => void;
  }

  const { chosen, offersAll = false, onchoose }: Props = $props();

  const ALL = { owner: undefined, name: 'All owners', outcome: null };
  let search = $state('');
  const list = query('owner.list', () => ({ search, limit: 100, contract: workspace.contract }));
  const { named, total } = $derived(list.value ?? { named: [], total: 0 });
  const items = $derived([...(offersAll && search === '' ? [ALL] : []), ...named]);
</script>

<Chooser
  label="Find an owner"
  bind:search
  {items}
  isLoading={list.isLoading}
  onchoose={({ owner }) => onchoose(owner)}
>
  {#snippet item({ owner, name, outcome })}
    <span class={['grow', 'truncate', { mono: name === owner }]} title={owner}>
      {name === owner ? abridged(name, 40) : name}
    </span>
    <OutcomeBadge {outcome} />
    {#if owner === chosen}<Check size={14} />{/if}
  {/snippet}
</Chooser>
{#if list.error}<ErrorState error={list.error} />{/if}
{#if total > named.length}
  <p class="muted small padded">
    {counted(total - named.length, 'more owner')}. Type to narrow the list.
  </p>
{/if}
