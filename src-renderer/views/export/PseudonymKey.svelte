<script lang="ts">
  import { query, workspace } from '../../state/index.ts';
  import { Dialog, Loaded, Notice, TextInput } from '../../ui/index.ts';

  const { sha256, onclose }: { sha256: string; onclose: () => void } = $props();
  const SHOWN = 100;
  // A pack may have been made under another contract than the one in force.
  const key = query('pack.key', () => (workspace.hindsight ? { sha256 } : undefined));
  let search = $state('');
  const found = $derived(
    (key.value ?? []).filter(({ marker, value }) =>
      `${marker} ${value}`.toLowerCase().includes(search.toLowerCase()),
    ),
  );
</script>

<Dialog title="The key to the markers" description="It stays in the case." {onclose}>
  {#if workspace.hindsight}
    <TextInput label="Find a marker or a value" bind:value={search} />
    <Loaded query={key}>
      <dl class="facts">
        {#each found.slice(0, SHOWN) as { marker, value } (marker)}
          <dt class="mono">{marker}</dt>
          <dd class="mono">{value}</dd>
        {/each}
      </dl>
      {#if found.length > SHOWN}<p class="muted small">The first {SHOWN} are shown.</p>{/if}
    </Loaded>
  {:else}
    <Notice tone="hindsight">
      The key may hold values from records that the present contract rejects. Turn on Hindsight to
      see it.
    </Notice>
  {/if}
</Dialog>
