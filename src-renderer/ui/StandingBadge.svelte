<script lang="ts">
  import Archive from '@lucide/svelte/icons/archive';
  import ShieldAlert from '@lucide/svelte/icons/shield-alert';
  import ShieldCheck from '@lucide/svelte/icons/shield-check';
  import ShieldX from '@lucide/svelte/icons/shield-x';
  import type { Standing } from '../../src-main/model/record.ts';
  import Badge from './Badge.svelte';
  import { inWords } from './format.ts';
  import { STANDING_MEANINGS } from './meanings.ts';

  /** `compact` shows the icon alone, whose shape tells the standings apart. */
  const { standing, compact = false }: { standing: Standing; compact?: boolean } = $props();

  const LOOKS = {
    verified: { tone: 'good', icon: ShieldCheck },
    custody_only: { tone: 'neutral', icon: Archive },
    unregistered: { tone: 'warn', icon: ShieldAlert },
    mismatch: { tone: 'bad', icon: ShieldX },
  } as const;
</script>

{#if compact}
  {const { tone, icon: Glyph } = $derived(LOOKS[standing])}
  <span
    role="img"
    aria-label={inWords(standing)}
    title="{inWords(standing)}: {STANDING_MEANINGS[standing]}"
    style:color="var(--{tone}, var(--text-faint))"
  >
    <Glyph size={14} />
  </span>
{:else}
  <Badge {...LOOKS[standing]} title={STANDING_MEANINGS[standing]}>{inWords(standing)}</Badge>
{/if}

<style>
  span {
    display: flex;
  }
</style>
