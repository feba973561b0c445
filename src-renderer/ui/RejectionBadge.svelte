<script lang="ts">
  import EyeOff from '@lucide/svelte/icons/eye-off';
  import type { Rejection } from '../../src-main/model/contract.ts';
  import Badge from './Badge.svelte';
  import { formatCount, inWords } from './format.ts';
  import { REJECTION_MEANINGS } from './meanings.ts';

  const { reason, count }: { reason: Rejection; count?: number } = $props();
</script>

<Badge
  icon={EyeOff}
  tone={reason === 'integrity_mismatch' ? 'bad' : 'neutral'}
  title={REJECTION_MEANINGS[reason]}
>
  {count === undefined ? inWords(reason) : `${formatCount(count)} ${inWords(reason)}`}
</Badge>
