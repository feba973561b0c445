<script lang="ts">
  import { workspace } from '../../state/index.ts';
  import { fileNameOf, formatCount } from '../../ui/format.ts';
  import { Badge, Button, Section, Segmented } from '../../ui/index.ts';
  import { toggled, type Draft, type Preview } from './draft.svelte.ts';

  type Kind = Preview['left'][number]['kind'];

  const { draft, left }: { draft: Draft; left: Preview['left'] } = $props();
  const AT_FIRST = 6;
  const MORE = 25;
  const KINDS: Record<Kind, string> = {
    name: 'Name',
    host: 'Host',
    path: 'Path',
    random: 'Random',
  };
  const CHOICES: { value: Kind | 'all'; label: string }[] = [
    { value: 'all', label: 'All' },
    { value: 'name', label: 'Names' },
    { value: 'host', label: 'Hosts' },
    { value: 'path', label: 'Paths' },
    { value: 'random', label: 'Random strings' },
  ];
  let chosen = $state<Kind | 'all'>('all');
  let shown = $state(AT_FIRST);
  const listed = $derived(left.filter(({ kind }) => chosen === 'all' || kind === chosen));

  function redact(value: string): void {
    const { redaction } = draft;
    // A term is removed inside longer words too, which would take the "Li" out of "List".
    if (/^[a-z]{1,4}$/i.test(value))
      redaction.patterns = toggled(redaction.patterns, `/(?<![a-z])${value}(?![a-z])/i`, true);
    else redaction.terms = toggled(redaction.terms, value, true);
  }
</script>

<Section title="What is left" description="These stay in the pack, the most telling first.">
  {#snippet actions()}
    <Segmented label="Kind" options={CHOICES} bind:value={chosen} />
  {/snippet}
  {#if listed.length > 0}
    <div class="card">
      <table class="table">
        <thead>
          <tr>
            <th class="kind">Kind</th>
            <th>Where it first stands</th>
            <th class="numeric narrow">Times</th>
            <th class="action"><span class="visually-hidden">Redact</span></th>
          </tr>
        </thead>
        <tbody>
          {#each listed.slice(0, shown) as { kind, value, count, record, passage } (value)}
            <tr>
              <td><Badge>{KINDS[kind]}</Badge></td>
              <td>
                <p class="mono">
                  <span class="muted">{passage.lead}</span><mark>{passage.middle}</mark><span
                    class="muted"
                  >
                    {passage.tail}
                  </span>
                </p>
                <p class="muted small truncate">
                  {#if record}<button class="link" onclick={() => workspace.inspect(record.ref)}>
                      {fileNameOf(record.path)}
                    </button>{:else}In a name, a claim, a note or a finding{/if}
                </p>
              </td>
              <td class="numeric">{formatCount(count)}</td>
              <td>
                <Button size="sm" aria-label="Redact {value}" onclick={() => redact(value)}>
                  Redact
                </Button>
              </td>
            </tr>
          {/each}
        </tbody>
      </table>
    </div>
    {#if listed.length > shown}
      <div><Button size="sm" data-repeats onclick={() => (shown += MORE)}>Show more</Button></div>
    {/if}
  {:else}
    <p class="muted">None was seen. Facts in prose can still be private, so read the pack.</p>
  {/if}
</Section>

<style>
  table {
    table-layout: fixed;
  }

  td {
    padding-block: var(--space-2);
    vertical-align: top;
    overflow-wrap: anywhere;
  }

  .narrow {
    width: 64px;
  }

  .kind,
  .action {
    width: 88px;
  }
</style>
