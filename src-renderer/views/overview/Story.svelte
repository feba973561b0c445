<script lang="ts">
  import { untrack } from 'svelte';
  import type { Story } from '../../../src-main/app/api/runs/findings.ts';
  import { dayOf } from '../../../src-main/model/time.ts';
  import { openOwner } from '../../state/contract-changes.ts';
  import { workspace } from '../../state/index.ts';
  import { Sentence } from '../../ui/index.ts';
  import FindingPassages from '../chains/FindingPassages.svelte';

  const { finding }: { finding: Story } = $props();
  const { id, message, run, owner, at, story, decisive, isWithinRun } = $derived(finding);

  /** Reading begins at the agent's words, where the story has them. */
  const start = $derived(story.find(({ part }) => part === 'said')?.ref ?? decisive);

  function read(inspected?: string): void {
    if (owner === null) return;
    workspace.setParams({ from: id }, { replace: true });
    openOwner(owner, 'transcript', { params: { at: start }, inspected });
  }

  /** The way back from a run leads to the story that it was opened from. */
  function returnTo(element: HTMLElement): void {
    if (untrack(() => workspace.params['from'] === id)) element.scrollIntoView({ block: 'center' });
  }
</script>

<li {@attach returnTo}>
  <div class="row muted small">
    {#if owner !== null && run !== null}
      <button type="button" class="link truncate" title="Read this run" onclick={() => read()}>
        {run.name}
      </button>
    {:else}
      <span class="truncate">{owner}</span>
    {/if}
    <span class="when truncate">
      {[run?.project, dayOf(at) ?? run?.date].filter(Boolean).join(' · ')}
    </span>
  </div>
  <button
    type="button"
    class="finding"
    onclick={() => (isWithinRun ? read(decisive) : workspace.inspect(decisive))}
  >
    <Sentence text={message} />
  </button>
  <FindingPassages {story} />
</li>

<style>
  li {
    padding: var(--space-2) var(--space-4) var(--space-3);
    border-top: var(--hairline);
  }
  button {
    min-height: 24px;
  }
  .link {
    max-width: 70ch;
  }
  .when {
    flex: 0 0 auto;
    max-width: 50%;
  }
  .finding {
    margin-bottom: var(--space-1);
    font-weight: 500;
    overflow-wrap: anywhere;
  }
  .finding:hover {
    color: var(--accent);
  }
</style>
