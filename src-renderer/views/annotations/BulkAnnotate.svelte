<script lang="ts">
  import Tag from '@lucide/svelte/icons/tag';
  import type { Input } from '../../host/index.ts';
  import { command, toasts } from '../../state/index.ts';
  import { counted } from '../../ui/format.ts';
  import { Button, Popover, TextArea, TextInput } from '../../ui/index.ts';
  import { draft } from '../claims/typed.svelte.ts';

  const { records, count }: { records: Input<'tag.add'>['records']; count: number } = $props();
  const tag = draft('annotate.tag');
  const note = draft('annotate.note');

  function reportOf(method: 'tag.add' | 'tag.remove', changed: number): string {
    const them = counted(changed, 'record');
    if (method === 'tag.add') return changed > 0 ? `Tagged ${them}.` : 'All had that tag already.';
    return changed > 0 ? `Took the tag off ${them}.` : 'None of them had that tag.';
  }

  async function changeTag(method: 'tag.add' | 'tag.remove', close: () => void): Promise<void> {
    const result = await command(method, { records, tag: tag.text });
    if (!result) return;
    toasts.show(reportOf(method, result.records));
    tag.text = '';
    close();
  }

  async function addNote(close: () => void): Promise<void> {
    const { text } = note;
    const result = await command('note.write', { id: crypto.randomUUID(), records, text });
    if (!result) return;
    toasts.show(`Added the note to ${counted(result.records, 'record')}.`);
    note.text = '';
    close();
  }
</script>

<Popover label="Tag or note {counted(count, 'record')}" width={300}>
  {#snippet trigger(attributes)}
    <Button size="sm" icon={Tag} {...attributes}>Tag or note</Button>
  {/snippet}
  {#snippet children(close)}
    <div class="stack padded">
      <TextInput
        label="Tag for {counted(count, 'record')}"
        bind:value={tag.text}
        onkeydown={({ key }) => key === 'Enter' && tag.text.trim() && changeTag('tag.add', close)}
      />
      <div class="row">
        <Button size="sm" disabled={!tag.text.trim()} onclick={() => changeTag('tag.add', close)}>
          Add tag
        </Button>
        <Button
          size="sm"
          variant="ghost"
          disabled={!tag.text.trim()}
          onclick={() => changeTag('tag.remove', close)}
        >
          Remove tag
        </Button>
      </div>
      <TextArea label="Note on {counted(count, 'record')}" bind:value={note.text} />
      <div class="row">
        <Button size="sm" disabled={!note.text.trim()} onclick={() => addNote(close)}>
          Add note
        </Button>
      </div>
    </div>
  {/snippet}
</Popover>
