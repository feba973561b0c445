<script lang="ts">
  import Inbox from '@lucide/svelte/icons/inbox';
  import { EmptyState } from '../../ui/index.ts';
  import ImportButtons from './ImportButtons.svelte';
</script>

<EmptyState
  icon={Inbox}
  title="This case has no evidence yet"
  description="Import traces, logs, task files or a zip, or drop them anywhere on the window. The case keeps its own copy, and the originals are only read."
>
  <ImportButtons isPrimary />
</EmptyState>
