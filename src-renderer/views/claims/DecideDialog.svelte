<script lang="ts">
  import { untrack } from 'svelte';
  import type { ShownClaim } from '../../../src-main/claims/presenter.ts';
  import type { Ruling } from '../../../src-main/model/claim.ts';
  import { job, toasts } from '../../state/index.ts';
  import { Button, Dialog, Notice, Select } from '../../ui/index.ts';
  import AddReviewer from './AddReviewer.svelte';
  import { draft } from './typed.svelte.ts';
  import { choicesOf, RULING_VERBS } from './words.ts';
  import DraftField from './DraftField.svelte';

  interface Props {
    claim: ShownClaim;
    ruling: Ruling;
    reviewers: readonly string[];
    /** The reviewer to offer first. */
    by?: string;
    meeting?: string;
    ondecided?: (by: string) => void;
    onclose: () => void;
  }

  const { claim, ruling, reviewers, by: offered, meeting, ondecided, onclose }: Props = $props();
  const reason = draft(`reason for ${untrack(() => claim.id)}`);
  const deciding = job('claim.decide');
  let chosen = $state<string>();
  const by = $derived(chosen ?? reviewers.find((name) => name === offered) ?? reviewers[0] ?? '');

  async function decide(): Promise<void> {
    const outcome = await deciding.run({
      target: claim.id,
      ruling,
      by,
      reason: reason.text,
      meeting,
    });
    if (!outcome) return;
    reason.text = '';
    toasts.show(
      outcome.action_taken
        ? `${claim.id} is ${ruling} by ${by}.`
        : `No change: ${claim.id} is already ${ruling} by ${by}.`,
    );
    ondecided?.(by);
    onclose();
  }
</script>

<Dialog
  error={deciding.error}
  title="{RULING_VERBS[ruling]} {claim.id}"
  description={claim.text}
  {onclose}
  onsubmit={decide}
>
  <DraftField label="Reason" words={reason} required />
  {#if reviewers.length > 0}
    <Select
      label="Reviewer"
      options={choicesOf(reviewers)}
      value={by}
      onchange={(name) => (chosen = name)}
    />
  {:else}
    <Notice>Only a named reviewer decides, and the case has none yet.</Notice>
    <AddReviewer />
  {/if}
  {#if ruling === 'accepted' && claim.evidence_state !== 'supported'}
    <Notice tone="warn">The claim is {claim.evidence_state}. The decision will record that.</Notice>
  {/if}
  {#snippet footer()}
    <Button onclick={() => onclose()}>Not now</Button>
    <Button
      variant="primary"
      type="submit"
      disabled={reviewers.length === 0}
      busy={deciding.isRunning}
    >
      {RULING_VERBS[ruling]} the claim
    </Button>
  {/snippet}
</Dialog>
