<script lang="ts">
  import type { EvidenceState, ReviewState } from '../../../src-main/model/claim.ts';
  import { Badge } from '../../ui/index.ts';
  import { EVIDENCE_STATES, REVIEW_STATES } from './words.ts';

  interface Props {
    state: EvidenceState | ReviewState;
    stale?: boolean;
    size?: 'md' | 'lg';
  }

  const { state, stale = false, size }: Props = $props();
  const LOOKS = { ...EVIDENCE_STATES, ...REVIEW_STATES };
  const { tone, icon, meaning } = $derived(LOOKS[state]);
  const since = $derived(stale ? ' The claim or its evidence has changed since.' : '');
</script>

<Badge tone={stale ? 'unknown' : tone} {icon} {size} title={meaning + since}>
  {stale ? `${state}, stale` : state}
</Badge>
