<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { chooseToOpen, chooseToSave } from '../../host/index.ts';
  import { job, toasts } from '../../state/index.ts';
  import { fileNameOf } from '../../ui/format.ts';
  import { Button, ErrorState, IconButton, Section } from '../../ui/index.ts';
  import type { Draft } from './draft.svelte.ts';

  const { draft }: { draft: Draft } = $props();
  const generating = job('signingKey.generate', { writes: false });

  async function choose(): Promise<void> {
    const [path] = await chooseToOpen({
      title: 'Choose a private key',
      kind: 'file',
      extensions: ['pem', 'key'],
    });
    if (path !== undefined) draft.keyPath = path;
  }

  async function generate(): Promise<void> {
    const path = await chooseToSave({
      title: 'Save the new private key',
      name: 'signing-key.pem',
      mayReplace: false,
    });
    const key = path === undefined ? undefined : await generating.run({ path });
    if (!key) return;
    draft.keyPath = key.private_key;
    toasts.show(
      `Key made. Give recipients ${fileNameOf(key.public_key)}, and keep the other file.`,
    );
  }
</script>

<Section title="Signature" description="Optional. It shows that the pack came from your key.">
  {#if draft.keyPath}
    <div class="row">
      <span class="mono grow truncate" title={draft.keyPath}>{fileNameOf(draft.keyPath)}</span>
      <IconButton icon={X} label="Do not sign" onclick={() => (draft.keyPath = undefined)} />
    </div>
  {:else}
    <div class="row wrap">
      <Button onclick={choose}>Choose a key…</Button>
      <Button onclick={generate}>Make a key…</Button>
    </div>
  {/if}
  {#if generating.error}<ErrorState error={generating.error} />{/if}
</Section>
