<script lang="ts">
  import CircleDot from '@lucide/svelte/icons/circle-dot';
  import CircleQuestionMark from '@lucide/svelte/icons/circle-question-mark';
  import CircleSlash from '@lucide/svelte/icons/circle-slash';
  import Circle from '@lucide/svelte/icons/circle';
  import type { Verdict } from '../../src-main/model/proposition.ts';
  import Badge from './Badge.svelte';
  import { inWords } from './format.ts';
  import { ANSWER_MEANINGS } from './meanings.ts';

  const { answer, size }: { answer: Verdict; size?: 'md' | 'lg' } = $props();

  // No answer is a pass or a failure, so none is green or red.
  const LOOKS = {
    yes: { tone: 'accent', icon: CircleDot },
    not_observed: { tone: 'neutral', icon: Circle },
    no: { tone: 'neutral', icon: CircleSlash },
    unknown: { tone: 'unknown', icon: CircleQuestionMark },
  } as const;
</script>

<Badge {...LOOKS[answer]} {size} title={ANSWER_MEANINGS[answer]}>{inWords(answer)}</Badge>
