<script lang="ts">
  import ShieldCheck from '@lucide/svelte/icons/shield-check';
  import { job, query, workspace } from '../../state/index.ts';
  import { Button, ErrorState, JobProgress, Loaded, Tabs, ViewHeader } from '../../ui/index.ts';
  import CaseVerdict from './CaseVerdict.svelte';
  import Compare from './Compare.svelte';
  import Journal from './Journal.svelte';
  import Manifests from './Manifests.svelte';

  const TABS = [
    { value: 'manifests', label: 'Manifests' },
    { value: 'compare', label: 'Compare captures' },
    { value: 'journal', label: 'Custody journal' },
  ];

  const summary = query('case.summary', () => ({}));
  const verification = job('case.verify', { writes: false });
  const tab = $derived(workspace.params['tab'] ?? 'manifests');
</script>

<ViewHeader title="Integrity">
  <Tabs
    label="Parts of Integrity"
    value={tab}
    options={TABS}
    onchange={(tab) => workspace.setParams({ tab })}
  />
  {#snippet actions()}
    <Button icon={ShieldCheck} busy={verification.isRunning} onclick={() => verification.run({})}>
      Verify case
    </Button>
  {/snippet}
</ViewHeader>
<div class="page">
  <JobProgress job={verification} label="Verifying the case…" />
  {#if verification.error}<ErrorState error={verification.error} />{/if}
  {#if verification.result}<CaseVerdict result={verification.result} />{/if}
  <Loaded query={summary}>
    {#snippet children({ captures, head })}
      {const names = $derived(captures.map(({ name }) => name))}
      {#if tab === 'compare'}
        <Compare captures={names} />
      {:else if tab === 'journal'}
        <Journal {head} />
      {:else}
        <Manifests captures={names} />
      {/if}
    {/snippet}
  </Loaded>
</div>
