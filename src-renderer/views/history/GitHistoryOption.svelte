<script lang="ts">
  import { query } from '../../state/index.ts';
  import { Checkbox } from '../../ui/index.ts';

  let { paths, checked = $bindable() }: { paths: string[]; checked: boolean } = $props();

  const available = query('history.available', () => ({ paths }));
</script>

{#if available.value}
  <Checkbox
    label="Import its git history too"
    hint="Each version of a file becomes readable at its commit’s time. The repository is only read."
    bind:checked
  />
{/if}
