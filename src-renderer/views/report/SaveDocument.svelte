<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import { isDesktop, printToPdf, saveText } from '../../host/index.ts';
  import { toasts } from '../../state/index.ts';
  import { Button } from '../../ui/index.ts';

  interface Props {
    /** Continues "Save the". */
    what: string;
    /** The file's name without its ending. */
    name: string;
    forms: () => Promise<{ markdown: string; html: string }>;
    disabled?: boolean;
  }

  const { what, name, forms, disabled }: Props = $props();
  const FORMS = [
    { extension: 'md', label: 'Markdown' },
    { extension: 'html', label: 'HTML' },
    ...(isDesktop ? [{ extension: 'pdf', label: 'PDF' }] : []),
  ];

  async function save(extension: string): Promise<void> {
    const request = { title: `Save the ${what}`, name: `${name}.${extension}` };
    try {
      const { markdown, html } = await forms();
      const path = await (extension === 'pdf'
        ? printToPdf({ ...request, html })
        : saveText({ ...request, text: extension === 'md' ? markdown : html }));
      if (path !== undefined) toasts.show(`Saved ${path}. It is not sanitized.`);
    } catch (error) {
      toasts.fail(error);
    }
  }
</script>

{#each FORMS as { extension, label } (extension)}
  <Button
    icon={Download}
    aria-label="Save as {label}"
    title={extension === 'html' && !isDesktop
      ? 'For a PDF, open the saved page and print it.'
      : undefined}
    {disabled}
    onclick={() => save(extension)}
  >
    {label}
  </Button>
{/each}
