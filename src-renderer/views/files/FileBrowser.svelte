<script lang="ts">
  import FileDiff from '@lucide/svelte/icons/file-diff';
  import { query, workspace } from '../../state/index.ts';
  import { EmptyState, Loaded } from '../../ui/index.ts';
  import FileList from './FileList.svelte';
  import OneFile from './OneFile.svelte';

  const opening = query('files.list', () => ({ contract: workspace.contract, limit: 1 }));
  const path = $derived(workspace.params['path'] ?? opening.value?.files[0]?.path);
</script>

<Loaded query={opening} label="Following files">
  {#snippet children({ total })}
    {#if total === 0 || path === undefined}
      <EmptyState
        icon={FileDiff}
        title="No file to follow"
        description="No admitted call of an agent reads or writes a file. If one of your own tools does, say so in Tools."
      />
    {:else}
      <div class="split">
        <nav aria-label="Files">
          <FileList
            current={path}
            onchoose={(next) => workspace.setParams({ path: next })}
            onfound={(next) => workspace.setParams({ path: next }, { replace: true })}
          />
        </nav>
        <div class="page grow">
          {#key path}<OneFile {path} />{/key}
        </div>
      </div>
    {/if}
  {/snippet}
</Loaded>

<style>
  nav {
    display: flex;
    flex: 0 1 320px;
    flex-direction: column;
    gap: var(--space-2);
    min-width: 170px;
    max-width: 32%;
    padding: var(--space-3);
    border-right: var(--hairline);
  }
</style>
