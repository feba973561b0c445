<script lang="ts">
  import { Checkbox, Section } from '../../ui/index.ts';
  import { CLASS_LABELS, toggled, type Draft, type Redaction } from './draft.svelte.ts';
  import ProfileChoice from './ProfileChoice.svelte';
  import TextList from './TextList.svelte';

  const { draft }: { draft: Draft } = $props();
  const { redaction } = $derived(draft);
  const AUTOMATIC: Redaction['keepClasses'] = ['secret', 'email', 'path', 'account', 'ip', 'pid'];
</script>

<Section title="Remove">
  <ProfileChoice {draft} />
  <fieldset>
    <legend class="visually-hidden">What to remove</legend>
    {#each AUTOMATIC as kind (kind)}
      <Checkbox
        label={CLASS_LABELS[kind]}
        checked={!redaction.keepClasses.includes(kind)}
        onchange={(isOn) => (redaction.keepClasses = toggled(redaction.keepClasses, kind, !isOn))}
      />
    {/each}
    <Checkbox label="Task bodies" bind:checked={redaction.dropBodies} />
  </fieldset>
  <TextList label="Terms" placeholder="A name, in any letter case" bind:items={redaction.terms} />
  <TextList label="Patterns" placeholder="A regular expression" bind:items={redaction.patterns} />
  <TextList
    label="Whole columns"
    placeholder="A column's name"
    bind:items={redaction.dropColumns}
  />
  {#if redaction.exempt.length > 0}
    <TextList label="Exempt values" placeholder="A false hit" bind:items={redaction.exempt} />
  {/if}
</Section>

<style>
  fieldset {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(128px, 1fr));
    gap: var(--space-1) var(--space-2);
  }
</style>
