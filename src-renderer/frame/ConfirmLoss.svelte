<script lang="ts">
  import { confirmation } from '../state/confirmation.svelte.ts';
  import { Button, Dialog } from '../ui/index.ts';
</script>

{#if confirmation.pending}
  {const { title, message, action, answer } = confirmation.pending}
  <Dialog {title} size="sm" onclose={() => answer(false)}>
    <p>{message}</p>
    {#snippet footer()}
      <Button onclick={() => answer(false)}>Keep it</Button>
      <Button variant="danger" onclick={() => answer(true)}>{action}</Button>
    {/snippet}
  </Dialog>
{/if}
