<script lang="ts">
  import Tag from '@lucide/svelte/icons/tag';
  import type { Input } from '../../host/index.ts';
  import { command, toasts } from '../../state/index.ts';
  import { counted } from '../../ui/format.ts';
  import { Button, Popover, TextArea, TextInput } from '../../ui/index.ts';

  const { records, count }: { records: Input<'tag.add'>['records']; count: number } = $props();
  let tag = $state('');
  let note = $state('');

  async function changeTag(method: 'tag.add' | 'tag.remove', close: () => void): Promise<void> {
    const result = await command(method, { records, tag });
    if (!result) return;
    toasts.show(
      `${method === 'tag.add' ? 'Tagged' : 'Took the tag off'} ${counted(result.records, 'record')}.`,
    );
    tag = '';
    close();
  }

  async function addNote(close: () => void): Promise<void> {
    const result = await command('note.write', { id: crypto.randomUUID(), records, text: note });
    if (!result) return;
    toasts.show(`Added the note to ${counted(result.records, 'record')}.`);
    note = '';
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
        bind:value={tag}
        onkeydown={({ key }) => key === 'Enter' && tag.trim() && changeTag('tag.add', close)}
      />
      <div class="row">
        <Button size="sm" disabled={!tag.trim()} onclick={() => changeTag('tag.add', close)}>
          Add tag
        </Button>
        <Button
          size="sm"
          variant="ghost"
          disabled={!tag.trim()}
          onclick={() => changeTag('tag.remove', close)}
        >
          Remove tag
        </Button>
      </div>
      <TextArea label="Note on {counted(count, 'record')}" bind:value={note} />
      <div class="row">
        <Button size="sm" disabled={!note.trim()} onclick={() => addNote(close)}>Add note</Button>
      </div>
    </div>
  {/snippet}
</Popover>
