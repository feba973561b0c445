<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import { isDesktop, printToPdf, saveText } from '../../host/index.ts';
  import { query, toasts, workspace } from '../../state/index.ts';
  import { Button, Loaded, ViewHeader } from '../../ui/index.ts';

  const { id }: { id: string } = $props();
  const minutes = query('meeting.minutes', () => ({ meeting: id }));
  const FORMS = [
    { extension: 'md', label: 'Markdown' },
    { extension: 'html', label: 'HTML' },
    ...(isDesktop ? [{ extension: 'pdf', label: 'PDF' }] : []),
  ];

  async function save(extension: string): Promise<void> {
    if (!minutes.value) return;
    const { markdown, html } = minutes.value;
    const request = { title: 'Save the minutes', name: `minutes-${id}.${extension}` };
    try {
      const path = await (extension === 'pdf'
        ? printToPdf({ ...request, html })
        : saveText({ ...request, text: extension === 'md' ? markdown : html }));
      if (path !== undefined) toasts.show(`Saved ${path}.`);
    } catch (error) {
      toasts.fail(error);
    }
  }
</script>

<ViewHeader title="Minutes" description="Final, and kept in the case. They are not sanitized.">
  {#snippet actions()}
    <Button variant="ghost" onclick={() => workspace.go('meeting')}>All meetings</Button>
    {#each FORMS as { extension, label } (extension)}
      <Button icon={Download} disabled={!minutes.value} onclick={() => save(extension)}>
        Save as {label}
      </Button>
    {/each}
  {/snippet}
</ViewHeader>

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<article class="page" tabindex="0" aria-label="Minutes">
  <Loaded query={minutes}>
    {#snippet children({ blocks })}
      {#each blocks as block, at (at)}
        {#if block.type === 'heading'}
          <svelte:element this={`h${block.level + 1}`}>{block.text}</svelte:element>
        {:else if block.type === 'facts'}
          <dl class="facts">
            {#each block.facts as [name, value] (name)}<dt>{name}</dt>
              <dd>{value}</dd>{/each}
          </dl>
        {:else if block.type === 'table'}
          <div class="card">
            <table class="table">
              <thead>
                <tr>
                  {#each block.columns as column (column)}<th>{column}</th>{/each}
                </tr>
              </thead>
              <tbody>
                {#each block.rows as cells, row (row)}
                  <tr>
                    {#each cells as cell, column (column)}<td>{cell}</td>{/each}
                  </tr>
                {/each}
              </tbody>
            </table>
          </div>
        {:else if block.type === 'quotation'}
          <blockquote>{block.text}</blockquote>
        {:else}
          <p class="muted">{block.text}</p>
        {/if}
      {/each}
    {/snippet}
  </Loaded>
</article>

<style>
  article {
    gap: var(--space-3);
    padding-inline: max(var(--space-5), calc((100cqw - 880px) / 2));
  }

  article :global(h2) {
    margin-top: var(--space-3);
    font-size: var(--text-xl);
  }

  article :global(h3) {
    margin-top: var(--space-5);
    font-size: var(--text-lg);
  }

  blockquote {
    padding-left: var(--space-3);
    border-left: 3px solid var(--border-strong);
    font-size: var(--text-lg);
  }

  blockquote,
  td {
    min-width: 96px;
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }

  .table th {
    position: static;
  }
</style>
