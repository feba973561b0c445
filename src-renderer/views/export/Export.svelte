<script lang="ts">
  import Package from '@lucide/svelte/icons/package';
  import { query, session } from '../../state/index.ts';
  import {
    Button,
    EmptyState,
    ErrorState,
    JobProgress,
    Loaded,
    ViewHeader,
  } from '../../ui/index.ts';
  import { chooseDestination } from './destination.ts';
  import { draftFor } from './draft.svelte.ts';
  import EarlierPacks from './EarlierPacks.svelte';
  import ExportResult from './ExportResult.svelte';
  import RedactionPreview from './RedactionPreview.svelte';
  import RedactionSettings from './RedactionSettings.svelte';
  import ScopeEffects from './ScopeEffects.svelte';
  import ScopeSettings from './ScopeSettings.svelte';
  import Signing from './Signing.svelte';
  import WhatIsLeft from './WhatIsLeft.svelte';

  const draft = draftFor(session.state?.current?.path);
  const summary = query('case.summary', () => ({}));
  const preview = query('pack.preview', () => draft.request);
  const isEmpty = $derived(summary.value?.captures.length === 0);
  let pane: HTMLElement | undefined = $state();

  $effect(() => draft.keepForReload());

  async function start(): Promise<void> {
    const destination = await chooseDestination();
    if (!destination) return;
    pane?.scrollTo(0, 0);
    await draft.export.run({
      ...draft.request,
      title: draft.title.trim() || undefined,
      ...destination,
      sign: draft.keyPath,
    });
  }
</script>

<ViewHeader
  title="Export"
  description="A sanitized pack of what the contract admits, which anyone can verify"
>
  {#snippet actions()}
    <Button
      variant="primary"
      icon={Package}
      busy={draft.export.isRunning}
      disabled={isEmpty || preview.error !== undefined}
      onclick={start}
    >
      Export pack…
    </Button>
  {/snippet}
</ViewHeader>

{#if isEmpty}
  <EmptyState
    icon={Package}
    title="There is nothing to hand over yet"
    description="Import some evidence first."
  >
    <Button onclick={() => session.chooseEvidence('folder')}>Import a folder…</Button>
  </EmptyState>
{:else}
  <div class="panes">
    <div class="page settings">
      <ScopeSettings {draft} />
      <RedactionSettings {draft} projectFolders={preview.value?.project_folders} />
      <Signing {draft} />
    </div>
    <div class="page" bind:this={pane} aria-busy={preview.isLoading}>
      <JobProgress job={draft.export} label="Exporting" />
      {#if draft.export.error}<ErrorState error={draft.export.error} />{/if}
      {#if draft.export.result}<ExportResult pack={draft.export.result} />{/if}
      <Loaded query={preview} label={preview.progress?.step ?? 'Looking for private values'}>
        {#snippet children(value)}
          <ScopeEffects {draft} scope={value} isStale={preview.isLoading} />
          <WhatIsLeft {draft} left={value.left} />
          <RedactionPreview {draft} preview={value} />
        {/snippet}
      </Loaded>
      <EarlierPacks />
    </div>
  </div>
{/if}

<style>
  .panes {
    display: grid;
    flex: 1;
    grid-template-columns: 320px minmax(0, 1fr);
    min-height: 0;
  }

  .settings {
    border-right: var(--hairline);
  }

  @container (width < 800px) {
    .panes {
      grid-template-columns: 260px minmax(0, 1fr);
    }
  }
</style>
