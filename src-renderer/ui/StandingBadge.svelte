<script lang="ts">
  import Archive from '@lucide/svelte/icons/archive';
  import ShieldAlert from '@lucide/svelte/icons/shield-alert';
  import ShieldCheck from '@lucide/svelte/icons/shield-check';
  import ShieldX from '@lucide/svelte/icons/shield-x';
  import type { Standing } from '../../src-main/model/record.ts';
  import Badge from './Badge.svelte';
  import { inWords } from './format.ts';
  import { STANDING_MEANINGS } from './meanings.ts';

  const { standing }: { standing: Standing } = $props();

  const LOOKS = {
    verified: { tone: 'good', icon: ShieldCheck },
    custody_only: { tone: 'neutral', icon: Archive },
    unregistered: { tone: 'warn', icon: ShieldAlert },
    mismatch: { tone: 'bad', icon: ShieldX },
  } as const;
</script>

<Badge {...LOOKS[standing]} title={STANDING_MEANINGS[standing]}>{inWords(standing)}</Badge>
