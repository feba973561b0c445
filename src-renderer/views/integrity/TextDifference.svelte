<script lang="ts">
  import type { DiffLine, DiffRow } from '../../../src-main/integrity/difference.ts';

  const { first, second, hunks }: { first: string; second: string; hunks: readonly DiffRow[][] } =
    $props();

  const ENDINGS = { LF: 'LF', CRLF: 'CRLF', none: 'no line end' };
  const endsOtherwise = ({ before, after }: DiffRow): boolean =>
    before !== null && after !== null && before.ending !== after.ending;
</script>

{#snippet side(row: DiffRow, line: DiffLine | null, sign: '−' | '+')}
  {const tone = $derived(row.isChanged && line && (sign === '+' ? 'added' : 'removed'))}
  <td class={['gutter', tone]}>{line?.number} {tone ? sign : ' '}</td>
  <td class={['text', tone]}>
    {#if line}
      <span>{line.text.replace(/^\uFEFF/, '⟨BOM⟩')}</span>
      {#if endsOtherwise(row)}<kbd>{ENDINGS[line.ending]}</kbd>{/if}
    {/if}
  </td>
{/snippet}

<div class="card">
  <table class="mono" aria-label="Changed lines">
    <colgroup><col class="narrow" /><col /><col class="narrow" /><col /></colgroup>
    <thead><tr><th colspan="2">{first}</th><th colspan="2">{second}</th></tr></thead>
    {#each hunks as rows (rows)}
      <tbody>
        {#each rows as row (row)}
          <tr>{@render side(row, row.before, '−')}{@render side(row, row.after, '+')}</tr>
        {/each}
      </tbody>
    {/each}
  </table>
</div>

<style>
  table {
    width: 100%;
    border-collapse: collapse;
    table-layout: fixed;
  }
  .narrow {
    width: 68px;
  }
  th {
    height: 30px;
    padding: 0 var(--space-3);
    background: var(--bg-subtle);
    color: var(--text-muted);
    font: 500 var(--text-sm) var(--font-sans);
    text-align: left;
  }
  tbody {
    border-top: var(--hairline);
  }
  tbody + tbody {
    border-top: 6px double var(--border);
  }
  td {
    padding: 1px var(--space-2);
    vertical-align: top;
  }
  th + th,
  .text + .gutter {
    border-left: var(--hairline);
  }
  .gutter {
    color: var(--text-muted);
    text-align: right;
    white-space: pre;
  }
  .text span {
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
  .removed {
    background: var(--bad-soft);
  }
  .added {
    background: var(--good-soft);
  }
</style>
