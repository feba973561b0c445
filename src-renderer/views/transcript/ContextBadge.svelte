<script lang="ts">
  import {
    CONTEXT_LABELS,
    CONTEXT_MEANINGS,
    isOutOfContext,
  } from '../../../src-main/model/context.ts';
  import { Badge } from '../../ui/index.ts';

  const { context }: { context: keyof typeof CONTEXT_LABELS | null | undefined } = $props();
</script>

{#if context}
  <Badge
    tone={context === 'harness_field' || isOutOfContext(context) ? 'hindsight' : 'neutral'}
    title={CONTEXT_MEANINGS[context]}
  >
    {CONTEXT_LABELS[context]}
  </Badge>
{/if}
