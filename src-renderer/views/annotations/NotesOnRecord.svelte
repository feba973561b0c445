<script lang="ts">
  import type { Output } from '../../host/index.ts';
  import { counted, formatMoment } from '../../ui/format.ts';
  import NoteEditor from './NoteEditor.svelte';

  type Note = Output<'record.annotations'>['notes'][number];

  const { ref, notes }: { ref: string; notes: readonly Note[] } = $props();
  const newId = crypto.randomUUID();

  function bylineOf({ by, at, records }: Note): string {
    return [
      by,
      formatMoment(at),
      ...(records > 1 ? [`on ${counted(records, 'record')}`] : []),
    ].join(' · ');
  }

  const written = $derived(notes.find(({ id }) => id === newId));
</script>

{#each notes.filter(({ id }) => id !== newId) as note (note.id)}
  <NoteEditor
    id={note.id}
    {ref}
    label="Note by {note.by}"
    saved={note.text}
    hint={bylineOf(note)}
  />
{/each}
<NoteEditor id={newId} {ref} label="New note" hint={written && bylineOf(written)} />
