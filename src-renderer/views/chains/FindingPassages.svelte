<script lang="ts">
  import type { Passage, StoryPart } from '../../../src-main/analysis/audit/finding.ts';
  import { workspace } from '../../state/index.ts';

  const { story }: { story: readonly Passage[] } = $props();

  const LEADS: Record<StoryPart, string> = {
    asked: 'It was asked',
    said: 'It said',
    shown: 'The log shows',
    outcome: 'What came of it',
  };
</script>

{#if story.length > 0}
  <ol class="plain-list">
    {#each story as { part, ref, quote }, at (at)}
      <li>
        <button
          type="button"
          title="Show the bytes that this comes from"
          aria-current={workspace.inspected === ref}
          onclick={() => workspace.inspect(ref, quote)}
        >
          <span class="muted small">{part === story[at - 1]?.part ? '' : LEADS[part]}</span>
          <span class={['quote', 'two-lines', { mono: part === 'shown' }]}>{quote}</span>
        </button>
      </li>
    {/each}
  </ol>
{/if}

<style>
  button {
    display: grid;
    grid-template-columns: 108px minmax(0, 1fr);
    align-items: baseline;
    width: 100%;
    min-height: 24px;
    padding: 2px 0;
  }
  .quote {
    padding-left: var(--space-3);
    border-left: 2px solid var(--border-strong);
  }
  button:is(:hover, [aria-current='true']) .quote {
    border-color: var(--accent);
    background: var(--accent-soft);
  }
</style>
