<script lang="ts">
  import { query, workspace } from '../../state/index.ts';
  import { Loaded, Tabs, ViewHeader } from '../../ui/index.ts';
  import Assertions from './Assertions.svelte';
  import ChainBrowser from './ChainBrowser.svelte';
  import Findings from './Findings.svelte';
  import PolicyEditor from './PolicyEditor.svelte';

  const audit = query('audit.run', () => ({ contract: workspace.contract, limit: 0 }));
  const tabs = $derived([
    { value: 'subjects', label: 'By subject' },
    { value: 'findings', label: 'Findings', count: audit.value?.total },
    { value: 'assertions', label: 'Assertions' },
    { value: 'policy', label: 'Policy' },
  ]);
  const tab = $derived(
    tabs.find(({ value }) => value === workspace.params['tab'])?.value ?? 'subjects',
  );
  const policy = query('policy.get', () => (tab === 'policy' ? {} : undefined));
</script>

<ViewHeader title="Chains" description="Who turned an observation into a consequence">
  <Tabs
    label="Parts of the audit"
    options={tabs}
    value={tab}
    onchange={(next) => workspace.setParams({ tab: next })}
  />
</ViewHeader>

{#if tab === 'findings'}
  <Findings />
{:else if tab === 'assertions'}
  <Assertions />
{:else if tab === 'policy'}
  <div class="page">
    <Loaded query={policy}>
      {#snippet children(stored)}<PolicyEditor {stored} />{/snippet}
    </Loaded>
  </div>
{:else}
  <ChainBrowser />
{/if}
