<script lang="ts">
  import Ban from '@lucide/svelte/icons/ban';
  import Search from '@lucide/svelte/icons/search';
  import { untrack } from 'svelte';
  import { query, workspace } from '../../state/index.ts';
  import { formatCount } from '../../ui/format.ts';
  import { Badge, Loaded, TextInput } from '../../ui/index.ts';
  import Pager from '../../ui/Pager.svelte';
  import { countsInWords, partsOf } from './wording.ts';

  interface Props {
    current: string;
    onchoose: (path: string) => void;
    /** Told the first match of a search that the current file does not match. */
    onfound: (path: string) => void;
  }

  const { current, onchoose, onfound }: Props = $props();

  const PAGE = 100;
  let search = $state('');
  let offset = $state(0);
  const page = query('files.list', () => ({
    contract: workspace.contract,
    search,
    offset,
    limit: PAGE,
  }));

  $effect(() => {
    const files = page.value?.files ?? [];
    untrack(() => {
      const isElsewhere = search && offset === 0 && !files.some(({ path }) => path === current);
      if (isElsewhere && files[0]) onfound(files[0].path);
    });
  });
</script>

<TextInput
  label="Find a file"
  hideLabel
  icon={Search}
  placeholder="Part of a path"
  bind:value={search}
  oninput={() => (offset = 0)}
/>
<Loaded query={page}>
  {#snippet children({ files, total })}
    <ul class="plain-list grow">
      {#each files as file (file.path)}
        {const { folder, name } = $derived(partsOf(file.label))}
        <li>
          <button
            type="button"
            class="option with-detail"
            title={file.path}
            aria-current={file.path === current}
            onclick={() => onchoose(file.path)}
          >
            <span class="label"><span class="muted">{folder}</span><wbr />{name}</span>
            <span class="row">
              <span class="muted small truncate grow">{countsInWords(file)}</span>
              {#if file.refused > 0}
                <Badge tone="bad" icon={Ban}>{formatCount(file.refused)} refused</Badge>
              {/if}
            </span>
          </button>
        </li>
      {:else}
        <li class="muted padded">No file matches.</li>
      {/each}
    </ul>
    <Pager noun="files" bind:offset size={PAGE} {total} />
  {/snippet}
</Loaded>

<style>
  .label {
    overflow-wrap: anywhere;
  }

  .option {
    height: auto;
    white-space: normal;
  }

  ul {
    overflow-y: auto;
  }
</style>
