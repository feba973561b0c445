<script lang="ts">
  import { placeOfExcerpt } from '../../../src-main/model/excerpt.ts';
  import type { Output } from '../../host/index.ts';
  import { workspace } from '../../state/index.ts';
  import { counted } from '../../ui/format.ts';
  import { Notice, TextDiff } from '../../ui/index.ts';

  type Content = NonNullable<Output<'record.inspect'>['detail']>['content'];

  const MARGIN_PIXELS = 40;

  const { ref, content }: { ref: string; content: Content } = $props();
  const { text, omitted, failure, edits } = $derived(content);
  const marked = $derived(
    workspace.quoted?.ref === ref ? placeOfExcerpt(text, workspace.quoted.quote) : undefined,
  );

  /** Scrolls the text alone, so that the findings above it stay in view. */
  function bringIntoView(mark: HTMLElement): void {
    mark.parentElement?.scrollTo({ top: mark.offsetTop - MARGIN_PIXELS });
  }
</script>

{#if text.trim() !== ''}
  <section class="stack" aria-label="Content" data-quotable={ref}>
    {#if failure}<Notice tone="bad"><p class="mono">{failure}</p></Notice>{/if}
    {#each edits as edit, at (at)}
      <TextDiff {...edit} numbered={false} />
    {:else}
      {#if text.trim() !== failure}
        <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
        <pre class="card" tabindex="0">{#if marked}{text.slice(0, marked.start)}{#key marked}<mark
                {@attach bringIntoView}>{text.slice(marked.start, marked.end)}</mark
              >{/key}{text.slice(marked.end)}{:else}{text}{/if}</pre>
      {/if}
      {#if omitted > 0}
        <p class="muted small">{counted(omitted, 'more character')}, in the bytes below.</p>
      {/if}
    {/each}
  </section>
{/if}

<style>
  section {
    gap: var(--space-2);
  }
  pre {
    position: relative;
    max-height: 260px;
    padding: var(--space-2) var(--space-3);
    background: var(--bg-subtle);
    overflow: auto;
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
</style>
