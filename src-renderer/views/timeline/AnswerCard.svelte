<script lang="ts">
  import Eye from '@lucide/svelte/icons/eye';
  import type { Snippet } from 'svelte';
  import type { Rejection } from '../../../src-main/model/contract.ts';
  import type { Proposition } from '../../../src-main/model/proposition.ts';
  import { query, workspace } from '../../state/index.ts';
  import { counted, formatCount, inWords } from '../../ui/format.ts';
  import { AnswerBadge, Badge, Loaded, RecordChip, RejectionBadge } from '../../ui/index.ts';
  import { ANSWER_MEANINGS } from '../../ui/meanings.ts';
  import LinkToClaim from '../claims/LinkToClaim.svelte';
  import ContextBadge from '../transcript/ContextBadge.svelte';
  import type { Band } from './band.ts';
  import { quickInSmallCases } from '../../state/pace.ts';

  interface Props {
    name?: string;
    question: string;
    proposition: Proposition;
    allOwners: boolean;
    onband?: (band: Band | undefined) => void;
    actions?: Snippet;
  }

  const { name, question, proposition, allOwners, onband, actions }: Props = $props();

  const pace = quickInSmallCases();
  const asked = $derived({ proposition, allOwners, basisLimit: 0 });
  let basisLimit = $state(4);
  const answer = query(
    'proposition.ask',
    () => ({ ...asked, contract: workspace.contract, basisLimit }),
    pace,
  );
  const naive = query('proposition.ask', () => ({ ...asked, allOwners: true, naive: true }));
  const uncut = query('proposition.ask', () =>
    onband && workspace.hindsight
      ? { ...asked, contract: { ...workspace.contract, cutoff: undefined, before: undefined } }
      : undefined,
  );
  const basis = query(
    'records.page',
    () =>
      answer.value?.basis.length
        ? {
            contract: answer.input?.contract,
            filter: { refs: answer.value.basis },
            limit: basisLimit,
          }
        : undefined,
    pace,
  );
  const ids = $derived(new Map(basis.value?.rows.map(({ ref, said }) => [ref, said?.label])));
  const isBehind = $derived(answer.isLoading && !pace.live);

  $effect(() => {
    const { value, input } = uncut.value ? uncut : answer;
    onband?.(value && { ...value, contract: input?.contract ?? {} });
  });
</script>

<article class="card" aria-label={name ?? question} aria-busy={isBehind}>
  <div class="row heading">
    <h3 class="grow">{question}</h3>
    {#if answer.value && name !== undefined}
      <LinkToClaim
        variant="ghost"
        target={{ type: 'answer', question, proposition, answer: answer.value.answer }}
      />
    {/if}
    {@render actions?.()}
  </div>
  <Loaded query={answer} label="Answering…">
    {#snippet children(value)}
      <div class="answers">
        <div class="answer" role="group" aria-label="Answer">
          <span class="muted small">
            {isBehind ? 'Under the last contract…' : 'Under this contract'}
          </span>
          <div class="row wrap">
            <AnswerBadge answer={value.answer} size="lg" />
            {#if value.count !== null}<span class="muted small">
                count {formatCount(value.count)}
              </span>{/if}
            {#if value.complete}<Badge tone="warn">declared complete</Badge>{/if}
          </div>
        </div>
        <div
          class="answer naive"
          role="group"
          aria-label="Naive answer"
          title="Ignores owner, cutoff and manifest, and takes the newest snapshot. Nothing may cite it."
        >
          <span class="row small"><Eye size={12} />Naive reader, not citable</span>
          {#if naive.value}<strong>{inWords(naive.value.answer)}</strong>{:else if naive.error}<span
              class="small"
            >
              {naive.error.message}
            </span>{/if}
        </div>
      </div>
      <p class="muted small meaning">{value.why ?? ANSWER_MEANINGS[value.answer]} {value.caveat}</p>
      <dl class="facts">
        <dt>Knowable since</dt>
        <dd>
          {#if value.knowable_since === null}
            <span class="muted small">
              {value.answer === 'yes' ? 'The evidence gives no time' : 'Not within this contract'}
            </span>
          {:else}
            <button
              type="button"
              class="link mono"
              title="Move the cutoff there"
              onclick={() => workspace.setCutoff(value.knowable_since ?? undefined)}
            >
              {value.knowable_since}
            </button>
          {/if}
        </dd>
        <dt>Basis</dt>
        <dd class="row wrap">
          {#each value.basis as ref (ref)}<RecordChip {ref} label={ids.get(ref)} /><ContextBadge
              context={value.basis_unseen.find((each) => each.ref === ref)?.why}
            />{:else}<span class="muted small"> None </span>{/each}
          {#if value.basis_total > value.basis.length}
            <button type="button" class="link small" onclick={() => (basisLimit += 40)}>
              {formatCount(value.basis_total - value.basis.length)} more
            </button>
          {/if}
        </dd>
        <dt>Rejected</dt>
        <dd class="row wrap">
          {#each Object.entries(value.rejected) as [reason, count] (reason)}
            <RejectionBadge reason={reason as Rejection} {count} />
          {:else}
            <span class="muted small">None of {counted(value.admitted, 'record')}</span>
          {/each}
        </dd>
      </dl>
    {/snippet}
  </Loaded>
</article>

<style>
  article {
    padding: var(--space-2) var(--space-4) var(--space-3);
  }
  .heading {
    gap: var(--space-1);
    min-height: 32px;
    margin: 0 calc(-1 * var(--space-2)) var(--space-1) 0;
    overflow-wrap: anywhere;
  }
  .answers {
    display: grid;
    grid-template-columns: 1fr auto;
    gap: var(--space-2);
  }
  .answer {
    display: flex;
    flex-direction: column;
    gap: var(--space-1);
    min-height: 66px;
    padding: var(--space-2) 10px;
    border: var(--hairline);
    border-radius: var(--radius);
  }
  [aria-busy='true'] .answer:not(.naive) {
    border-style: dashed;
  }
  .naive {
    background: var(--bg-subtle);
    color: var(--hindsight);
  }
  .naive strong {
    font-size: var(--text-lg);
    font-weight: 500;
    line-height: var(--control);
  }
  .naive .row {
    gap: var(--space-1);
  }
  .meaning {
    margin: var(--space-2) 0;
  }
  dd {
    gap: var(--space-1);
    min-height: var(--control-sm);
  }
  .facts {
    align-items: start;
    row-gap: var(--space-1);
    line-height: var(--control-sm);
  }
</style>
