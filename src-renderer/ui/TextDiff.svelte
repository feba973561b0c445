<script lang="ts">
  import DiffText from './DiffText.svelte';
  import { counted } from './format.ts';
  import { blocksOf, differenceIn, differenceOf, type DiffRow } from './text-diff.ts';

  interface Props {
    before?: string;
    after?: string;
    /** In place of the two texts: a unified diff, or the patch of an `apply_patch` call. */
    patch?: string;
    beforeLabel?: string;
    afterLabel?: string;
    layout?: 'unified' | 'split';
    /** Turn it off for a fragment, whose lines are not the file's. */
    numbered?: boolean;
  }

  const {
    before = '',
    after = '',
    patch,
    beforeLabel,
    afterLabel,
    layout = 'unified',
    numbered = true,
  }: Props = $props();

  const PAGE = 400;
  const SIDES = ['before', 'after'] as const;

  const { rows, remarks } = $derived(
    patch === undefined ? differenceOf(before, after) : differenceIn(patch),
  );
  const blocks = $derived(blocksOf(rows));
  /** What the user has opened. It starts again with other texts. */
  let opened = $derived({ blocks, most: PAGE, starts: [] as number[] });

  const { shown, unshown } = $derived.by(() => {
    let room = opened.most;
    const shown = blocks.flatMap((block) => {
      if (room <= 0) return [];
      const isFolded = block.kind === 'folded' && !opened.starts.includes(block.start);
      const rows = isFolded ? block.rows : block.rows.slice(0, room);
      if (!isFolded) room -= rows.length;
      return [{ ...block, rows, isFolded }];
    });
    return { shown, unshown: shown.reduce((rest, block) => rest - block.rows.length, rows.length) };
  });
  const span = $derived(layout === 'split' ? 4 : 2);
</script>

{#snippet cells(row: DiffRow, side: 'before' | 'after')}
  {const isChanged = $derived(row.kind === 'changed' && row[side] !== null)}
  {const sign = $derived(side === 'before' ? '−' : '+')}
  <td class={['gutter', isChanged && side]}>
    {numbered ? row[side]?.number : ''}<span class="sign">{isChanged ? sign : ''}</span>
  </td>
  <td class={['text', isChanged && side]}><DiffText {row} {side} /></td>
{/snippet}

<div class="card">
  {#each remarks as remark (remark)}<p class="muted small">{remark}</p>{/each}
  {#if rows.every(({ kind }) => kind === 'same')}
    <p class="muted small">
      {remarks.length > 0 ? 'Nothing else changed.' : 'The two texts are the same.'}
    </p>
  {:else}
    <table class={['mono', { numbered }]} aria-label="Changed lines">
      <colgroup>
        <col class="narrow" /><col />{#if layout === 'split'}<col class="narrow" /><col />{/if}
      </colgroup>
      {#if beforeLabel !== undefined && afterLabel !== undefined}
        <thead>
          <tr>
            {#if layout === 'split'}
              <th colspan="2">{beforeLabel}</th><th colspan="2">{afterLabel}</th>
            {:else}
              <th colspan="2">{beforeLabel} → {afterLabel}</th>
            {/if}
          </tr>
        </thead>
      {/if}
      <tbody>
        {#each shown as { start, kind, rows, isFolded } (start)}
          {#if isFolded}
            <tr>
              <td class="aside" colspan={span}>
                <button
                  type="button"
                  onclick={() => (opened = { ...opened, starts: [...opened.starts, start] })}
                >
                  Show {counted(rows.length, 'unchanged line')}
                </button>
              </td>
            </tr>
          {:else if kind === 'heading'}
            {#each rows as row (row)}
              <tr><td class="aside" colspan={span}>{row.before?.text}</td></tr>
            {/each}
          {:else if layout === 'split'}
            {#each rows as row (row)}
              <tr>{@render cells(row, 'before')}{@render cells(row, 'after')}</tr>
            {/each}
          {:else}
            {#each kind === 'changed' ? SIDES : SIDES.slice(1) as side (side)}
              {#each rows.filter((row) => row[side]) as row (row)}
                <tr>{@render cells(row, side)}</tr>
              {/each}
            {/each}
          {/if}
        {/each}
        {#if unshown > 0}
          <tr>
            <td class="aside" colspan={span}>
              <button
                type="button"
                onclick={() => (opened = { ...opened, most: opened.most + PAGE })}
              >
                Show more of the {counted(unshown, 'remaining line')}
              </button>
            </td>
          </tr>
        {/if}
      </tbody>
    </table>
  {/if}
</div>

<style>
  p {
    padding: 6px var(--space-3);
  }
  p + table,
  thead + tbody {
    border-top: var(--hairline);
  }
  table {
    width: 100%;
    border-collapse: collapse;
    table-layout: fixed;
  }
  .narrow {
    width: 28px;
  }
  .numbered .narrow {
    width: 72px;
  }
  th {
    height: 30px;
    padding: 0 var(--space-3);
    background: var(--bg-subtle);
    color: var(--text-muted);
    font: 500 var(--text-sm) var(--font-sans);
    overflow-wrap: anywhere;
    text-align: left;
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
    white-space: nowrap;
    user-select: none;
  }
  .sign {
    display: inline-block;
    width: 14px;
  }
  .before {
    background: var(--bad-soft);
  }
  .after {
    background: var(--good-soft);
  }
  .aside {
    background: var(--bg-subtle);
    color: var(--text-muted);
    overflow-wrap: anywhere;
  }
  button {
    width: 100%;
    min-height: 24px;
    font-family: var(--font-sans);
  }
  button:hover {
    color: var(--accent);
  }
</style>
