<script lang="ts">
  import { job } from '../../state/index.ts';
  import { Button, Dialog, Notice } from '../../ui/index.ts';
  import { isDecided, type Sitting } from './sitting.ts';

  const { sitting, onclose }: { sitting: Sitting; onclose: () => void } = $props();
  const closing = job('meeting.close');
  const undecided = $derived(sitting.claims.filter((claim) => !isDecided(claim, sitting)));

  async function close(): Promise<void> {
    if (await closing.run({ meeting: sitting.id })) onclose();
  }
</script>

<Dialog error={closing.error} title="Close the meeting" size="sm" {onclose} onsubmit={close}>
  <p>
    Closing pins the journal’s head and makes the minutes final. Nothing can be added afterwards.
  </p>
  {#if undecided.length > 0}
    <Notice tone="warn">
      This meeting has not decided {undecided.map(({ id }) => id).join(', ')}. The minutes will say
      so.
    </Notice>
  {/if}
  {#snippet footer()}
    <Button onclick={() => onclose()}>Carry on</Button>
    <Button variant="primary" type="submit" busy={closing.isRunning}>
      Close and write the minutes
    </Button>
  {/snippet}
</Dialog>
