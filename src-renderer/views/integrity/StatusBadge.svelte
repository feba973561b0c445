<script lang="ts">
  import ArrowRight from '@lucide/svelte/icons/arrow-right';
  import Equal from '@lucide/svelte/icons/equal';
  import EqualNot from '@lucide/svelte/icons/equal-not';
  import FileX from '@lucide/svelte/icons/file-x';
  import Minus from '@lucide/svelte/icons/minus';
  import Plus from '@lucide/svelte/icons/plus';
  import ShieldAlert from '@lucide/svelte/icons/shield-alert';
  import ShieldCheck from '@lucide/svelte/icons/shield-check';
  import ShieldX from '@lucide/svelte/icons/shield-x';
  import type { ComparedFile } from '../../../src-main/integrity/compare.ts';
  import type { Status } from '../../../src-main/integrity/verdicts.ts';
  import { formatCount } from '../../ui/format.ts';
  import { Badge } from '../../ui/index.ts';

  const { status, count }: { status: Status | ComparedFile['status']; count?: number } = $props();

  const LOOKS = {
    verified: { tone: 'good', icon: ShieldCheck },
    mismatch: { tone: 'bad', icon: ShieldX },
    missing: { tone: 'bad', icon: FileX },
    unregistered: { tone: 'warn', icon: ShieldAlert },
    identical: { tone: 'good', icon: Equal },
    changed: { tone: 'warn', icon: EqualNot },
    moved: { tone: 'accent', icon: ArrowRight },
    added: { tone: 'neutral', icon: Plus },
    removed: { tone: 'neutral', icon: Minus },
  } as const;
</script>

<Badge {...LOOKS[status]}>{count === undefined ? status : `${formatCount(count)} ${status}`}</Badge>
