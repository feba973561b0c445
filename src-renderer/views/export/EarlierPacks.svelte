<script lang="ts">
  import { query } from '../../state/index.ts';
  import { fileNameOf, formatCount, formatMoment } from '../../ui/format.ts';
  import { Button, Digest, Section } from '../../ui/index.ts';
  import PseudonymKey from './PseudonymKey.svelte';

  const packs = query('pack.list', () => ({}));
  let opened = $state<string>();
</script>

{#if packs.value?.length}
  <Section title="Packs made from this case" count={packs.value.length}>
    <div class="card">
      <table class="table">
        <thead>
          <tr>
            <th>File</th><th>When</th><th class="numeric">Records</th><th>SHA-256</th><th>
              Markers
            </th>
          </tr>
        </thead>
        <tbody>
          {#each packs.value as { path, at, records, sha256, pseudonyms }, position (position)}
            <tr>
              <td class="mono" title={path}>{fileNameOf(path)}</td>
              <td class="mono">{formatMoment(at)}</td>
              <td class="numeric">{formatCount(records)}</td>
              <td><Digest value={sha256} /></td>
              <td>
                <Button size="sm" disabled={pseudonyms === 0} onclick={() => (opened = sha256)}>
                  Show the key
                </Button>
              </td>
            </tr>
          {/each}
        </tbody>
      </table>
    </div>
  </Section>
{/if}

{#if opened}<PseudonymKey sha256={opened} onclose={() => (opened = undefined)} />{/if}
