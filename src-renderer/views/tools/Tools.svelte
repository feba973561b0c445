<script lang="ts">
  import { query, workspace } from '../../state/index.ts';
  import { Tabs, ViewHeader } from '../../ui/index.ts';
  import Effects from './Effects.svelte';
  import ToolList from './ToolList.svelte';

  const effects = query('effects.list', () => ({ contract: workspace.contract, limit: 0 }));
  const tab = $derived(workspace.params['tab'] === 'effects' ? 'effects' : 'tools');
</script>

<ViewHeader title="Tools" description="What the agents' tools do, and what came of them">
  <Tabs
    label="Tools and their effects"
    options={[
      { value: 'tools', label: 'Tools seen' },
      { value: 'effects', label: 'Effects', count: effects.value?.total },
    ]}
    value={tab}
    onchange={(next) => workspace.setParams({ tab: next })}
  />
</ViewHeader>

<div class="page">
  {#if tab === 'effects'}<Effects />{:else}<ToolList />{/if}
</div>
