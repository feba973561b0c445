<script lang="ts">
  import type { HexRow } from '../../../src-main/integrity/difference.ts';

  const { first, second, rows }: { first: string; second: string; rows: readonly HexRow[] } =
    $props();

  const asHex = (byte: number): string => byte.toString(16).padStart(2, '0');
  const asLetter = (byte: number): string =>
    byte >= 0x20 && byte < 0x7f ? String.fromCharCode(byte) : '·';
</script>

{#snippet side(own: readonly number[], other: readonly number[])}
  {#each [asHex, asLetter] as spell (spell)}
    <td class={spell === asHex ? 'hex' : 'letters'}>
      {#each own as byte, at (at)}
        <svelte:element this={byte === other[at] ? 'span' : 'mark'} class="byte">
          {spell(byte)}
        </svelte:element>
      {/each}
    </td>
  {/each}
{/snippet}

<div class="card">
  <table class="table mono" aria-label="Bytes around the first difference">
    <thead>
      <tr>
        <th class="numeric">Byte</th><th colspan="2">{first}</th><th colspan="2">{second}</th>
      </tr>
    </thead>
    <tbody>
      {#each rows as { offset, before, after } (offset)}
        <tr>
          <td class="numeric muted">{offset}</td>
          {@render side(before, after)}
          {@render side(after, before)}
        </tr>
      {/each}
    </tbody>
  </table>
</div>

<style>
  th {
    font-family: var(--font-sans);
  }
  td {
    height: 20px;
    padding-block: 0;
    border: 0;
    white-space: pre;
  }
  .hex {
    width: 27ch;
    border-left: var(--hairline);
  }
  .hex .byte + .byte {
    margin-left: 1ch;
  }
  .numeric {
    width: 10ch;
  }
  mark {
    font-weight: 700;
  }
</style>
