<script lang="ts">
  import type { ComponentProps } from 'svelte';
  import { TextArea } from '../../ui/index.ts';

  /** A few sentences in a form. Enter submits it, and Shift+Enter starts a new line. */
  const { words, ...field }: { words: { text: string } } & ComponentProps<typeof TextArea> =
    $props();

  function submitOnEnter(event: KeyboardEvent & { currentTarget: HTMLTextAreaElement }): void {
    if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    event.currentTarget.form?.requestSubmit();
  }
</script>

<TextArea
  {...field}
  bind:value={() => words.text, (text) => (words.text = text ?? '')}
  onkeydown={submitOnEnter}
/>
