<script lang="ts">
  import LinkLine, { type LineStyle } from './LinkLine.svelte';
  import { GRADE_MEANINGS } from './wording.ts';

  const ENTRIES: { label: string; look: LineStyle; meaning: string; isJump?: boolean }[] = [
    ...(['observed', 'declared', 'inferred', 'asserted'] as const).map((grade) => ({
      label: grade,
      look: grade,
      meaning: GRADE_MEANINGS[grade],
    })),
    {
      label: 'skips a step',
      look: 'declared',
      isJump: true,
      meaning: 'It reaches a consequence with no review or decision between',
    },
    { label: 'gap', look: 'gap', meaning: 'No link is recorded. That is no violation' },
  ];
</script>

<ul class="plain-list row wrap muted small" aria-label="Line styles">
  {#each ENTRIES as { label, look, meaning, isJump } (label)}
    <li class="row" title={meaning}>
      <svg width="32" height="12" aria-hidden="true">
        <LinkLine path="M0 6 L30 6" {look} {isJump} />
      </svg>
      {label}
    </li>
  {/each}
</ul>

<style>
  ul {
    gap: var(--space-1) var(--space-4);
  }

  li {
    gap: var(--space-1);
  }
</style>
