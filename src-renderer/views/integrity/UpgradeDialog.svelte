<script lang="ts">
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import { job } from '../../state/index.ts';
  import { counted } from '../../ui/format.ts';
  import { Button, Dialog, JobProgress, Notice } from '../../ui/index.ts';
  import BrokenAnnotations from './BrokenAnnotations.svelte';

  const { onclose }: { onclose: () => void } = $props();
  const upgrading = job('case.upgrade');
  const { result, error } = $derived(upgrading);

  function close(): void {
    upgrading.cancel();
    onclose();
  }
</script>

<Dialog
  title="Upgrade the case"
  {error}
  onclose={close}
  onsubmit={() => (result ? onclose() : upgrading.run({}))}
>
  {#if result}
    <div role="status">
      <Notice tone="good" icon={CircleCheck}>
        Read {counted(result.upgraded.length, 'file')} again.
        {#if result.broken.length === 0}Every annotation is on its record.{/if}
      </Notice>
    </div>
    {#if result.broken.length > 0}<BrokenAnnotations broken={result.broken} />{/if}
  {:else}
    <p>
      The stored files are read again with this release’s formats, so records, findings and answers
      may change. The files themselves do not.
    </p>
    <p>
      Links, tags, notes and decisions follow their records, and any that cannot is listed as
      broken. The upgrade lands whole or not at all, and cannot be undone.
    </p>
  {/if}
  {#snippet footer()}
    {#if upgrading.isRunning}
      <div class="grow"><JobProgress job={upgrading} label="Upgrading…" /></div>
    {:else if result}
      <Button variant="primary" type="submit" autofocus>Done</Button>
    {:else}
      <Button onclick={close}>Cancel</Button>
      <Button variant="primary" type="submit">Upgrade</Button>
    {/if}
  {/snippet}
</Dialog>
