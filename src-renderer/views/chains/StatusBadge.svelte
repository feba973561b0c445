<script lang="ts">
  import Flag from '@lucide/svelte/icons/flag';
  import Minus from '@lucide/svelte/icons/minus';
  import OctagonX from '@lucide/svelte/icons/octagon-x';
  import Search from '@lucide/svelte/icons/search';
  import type { CheckStatus } from '../../../src-main/analysis/audit/audit.ts';
  import { counted } from '../../ui/format.ts';
  import { Badge } from '../../ui/index.ts';

  const { check }: { check: CheckStatus } = $props();

  const LOOKS = {
    CLEAN: { tone: 'neutral', icon: Search, label: 'none seen' },
    FINDINGS: { tone: 'warn', icon: Flag, label: '' },
    SKIPPED: { tone: 'unknown', icon: Minus, label: 'skipped' },
    FAILED: { tone: 'bad', icon: OctagonX, label: 'failed' },
  } as const;
  const { tone, icon, label } = $derived(LOOKS[check.status]);
</script>

{#if check.status === 'FINDINGS' && check.incidents === 0}
  <Badge>{counted(check.findings, 'notice')}</Badge>
{:else}
  <Badge {tone} {icon}>{label || counted(check.incidents, 'incident')}</Badge>
{/if}
