<script lang="ts">
  import type { PlacedProblem } from '../../../src-main/model/problem.ts';
  import { inWindowWords } from '../../host/window-words.ts';
  import { formatCount } from '../../ui/format.ts';

  const MOST_SHOWN = 20;
  const { problems }: { problems: readonly PlacedProblem[] } = $props();
</script>

<ul class="plain-list stack">
  {#each problems.slice(0, MOST_SHOWN) as problem (problem)}
    <li>
      <span class="mono">{problem.path}{problem.line === null ? '' : `:${problem.line}`}</span>
      {problem.message}
      <p class="muted small">{inWindowWords(problem.remedy)}</p>
    </li>
  {/each}
  {#if problems.length > MOST_SHOWN}
    <li class="muted">
      {formatCount(problems.length - MOST_SHOWN)} more. <code>knowable verify --json</code> lists them
      all.
    </li>
  {/if}
</ul>
