<script lang="ts">
  import EyeOff from '@lucide/svelte/icons/eye-off';
  import type { ComparedFile } from '../../../src-main/integrity/compare.ts';
  import { query, workspace } from '../../state/index.ts';
  import { counted, fileNameOf } from '../../ui/format.ts';
  import { Digest, Loaded, Notice, Section, Segmented, TextDiff } from '../../ui/index.ts';
  import LinkToClaim from '../claims/LinkToClaim.svelte';
  import HexDifference from './HexDifference.svelte';

  const MODES = [
    { value: 'text', label: 'Text' },
    { value: 'hex', label: 'Hex' },
  ];

  const { first, second, file }: { first: string; second: string; file: ComparedFile } = $props();
  const { before, after } = $derived(file);
  const isSame = $derived(before?.sha256 === after?.sha256);
  let mode = $state('text');

  const difference = query('sources.difference', () =>
    isSame
      ? undefined
      : {
          before: before && { capture: first, path: before.path },
          after: after && { capture: second, path: after.path },
          contract: workspace.contract,
          asTexts: true,
          hindsight: workspace.hindsight,
        },
  );
</script>

<Section title={fileNameOf(file.path)}>
  {#snippet actions()}
    {#if difference.value?.texts}<Segmented
        label="Show as"
        options={MODES}
        bind:value={mode}
      />{/if}
    {#if before && after}
      <LinkToClaim
        target={{
          type: 'comparison',
          from: first,
          to: second,
          path: before.path,
          movedTo: file.from === null ? undefined : after.path,
          identical: isSame,
        }}
      />
    {/if}
  {/snippet}
  {#if isSame && after}
    <Notice tone="good">
      Both captures hold the same {counted(after.size, 'byte')}, with the SHA-256 <Digest
        value={after.sha256}
        length={64}
      />
    </Notice>
  {:else}
    <Loaded query={difference}>
      {#snippet children(value)}
        {#if !value}
          <Notice icon={EyeOff}>
            The contract rejects some of this file’s records, so its content is not shown. Turn on
            Hindsight to see it, or widen the contract.
          </Notice>
        {:else if value.texts && mode === 'text'}
          <TextDiff {...value.texts} beforeLabel={first} afterLabel={second} layout="split" />
        {:else}
          {#if !value.texts}
            <p class="muted small">Shown as bytes: it is not UTF-8 text, or is very large.</p>
          {/if}
          <HexDifference {first} {second} rows={value.hex} />
        {/if}
      {/snippet}
    </Loaded>
  {/if}
</Section>
