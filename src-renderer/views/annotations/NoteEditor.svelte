<script lang="ts">
  import { onDestroy, untrack } from 'svelte';
  import { beforeQuit } from '../../host/index.ts';
  import { command } from '../../state/index.ts';
  import { TextArea } from '../../ui/index.ts';

  interface Props {
    id: string;
    ref: string;
    label: string;
    /** The text as the case has it when the editor opens. */
    saved?: string;
    hint?: string;
  }

  const props: Props = $props();
  const PAUSE_MS = 1500;

  // Taken once: the last write can come after the inspector has turned to another record.
  const { id, ref, saved = '' } = untrack(() => ({ ...props }));
  let text = $state(saved);
  let written = saved;
  let error = $state<string>();
  let timer: ReturnType<typeof setTimeout> | undefined;

  async function write(): Promise<void> {
    clearTimeout(timer);
    const [earlier, latest] = [written, text];
    if (latest === earlier) return;
    written = latest;
    const result = await command('note.write', { id, records: { refs: [ref] }, text: latest });
    if (!result) written = earlier;
    error = result
      ? undefined
      : 'This note is not saved. It is tried again when you leave the box.';
  }

  function writeAfterPause(): void {
    clearTimeout(timer);
    timer = setTimeout(write, PAUSE_MS);
  }

  onDestroy(beforeQuit(write));
  onDestroy(write);
</script>

<TextArea
  label={props.label}
  hideLabel
  placeholder="Write a note. It is saved as you type."
  rows={2}
  hint={props.hint}
  {error}
  bind:value={text}
  oninput={writeAfterPause}
  onblur={write}
/>
