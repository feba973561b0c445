<script lang="ts">
  import { query } from '../../state/index.ts';
  import { Loaded } from '../../ui/index.ts';
  import Editor from './Editor.svelte';

  const stored = query('report.get', () => ({}));
</script>

<Loaded query={stored}>
  {#snippet children({ markdown })}<Editor stored={markdown} />{/snippet}
</Loaded>
