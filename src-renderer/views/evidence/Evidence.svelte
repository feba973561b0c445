<script lang="ts">
  import { query, workspace } from '../../state/index.ts';
  import { Loaded, Tabs, ViewHeader } from '../../ui/index.ts';
  import NoteList from '../annotations/NoteList.svelte';
  import Captures from './Captures.svelte';
  import ImportButtons from './ImportButtons.svelte';
  import NoEvidence from './NoEvidence.svelte';
  import Records from './Records.svelte';

  const summary = query('case.summary', () => ({}));
  const captures = $derived(summary.value?.captures ?? []);
  const tab = $derived(
    (['notes', 'sources', 'problems'] as const).find((name) => name === workspace.params.tab) ??
      'records',
  );
  const sum = (of: 'files' | 'problems'): number =>
    captures.reduce((total, capture) => total + capture[of], 0);
</script>

<ViewHeader title="Evidence">
  {#if captures.length > 0}
    <Tabs
      label="Evidence"
      value={tab}
      options={[
        { value: 'records', label: 'Records' },
        { value: 'notes', label: 'Notes' },
        { value: 'sources', label: 'Sources', count: sum('files') },
        { value: 'problems', label: 'Problems', count: sum('problems') },
      ]}
      onchange={(tab) => workspace.setParams({ tab })}
    />
  {/if}
  {#snippet actions()}{#if captures.length > 0}<ImportButtons />{/if}{/snippet}
</ViewHeader>
<Loaded query={summary}>
  {#if captures.length === 0}
    <NoEvidence />
  {:else if tab === 'records'}
    <Records />
  {:else if tab === 'notes'}
    <NoteList />
  {:else}
    <Captures {captures} {tab} />
  {/if}
</Loaded>
