<script lang="ts">
  import Flag from '@lucide/svelte/icons/flag';
  import Search from '@lucide/svelte/icons/search';
  import { query, workspace } from '../../state/index.ts';
  import { counted, formatCount } from '../../ui/format.ts';
  import { Badge, Loaded, TextInput } from '../../ui/index.ts';
  import Pager from '../../ui/Pager.svelte';

  const { current, onchoose }: { current?: string; onchoose: (subject: string) => void } = $props();

  const PAGE = 100;
  let search = $state('');
  let offset = $state(0);
  const page = query('chain.subjects', () => ({
    contract: workspace.contract,
    search,
    offset,
    limit: PAGE,
  }));
</script>

<div class="subjects">
  <TextInput
    label="Find a subject"
    hideLabel
    icon={Search}
    placeholder="Subject, title or id"
    bind:value={search}
    oninput={() => (offset = 0)}
  />
  <Loaded query={page}>
    {#snippet children({ subjects, total })}
      <ul class="plain-list grow" aria-label="Subjects">
        {#each subjects as { subject, title, run, records, findings } (subject)}
          <li>
            <button
              type="button"
              class="option with-detail"
              title={subject}
              aria-current={subject === current}
              onclick={() => onchoose(subject)}
            >
              <span class={['truncate', { mono: !run }]}>{run?.title ?? subject}</span>
              <span class="row">
                <span class="muted small truncate grow">
                  {run?.agent ?? title ?? counted(records, 'record')}
                </span>
                {#if findings > 0}
                  <Badge tone="warn" icon={Flag} title={counted(findings, 'finding')}>
                    {formatCount(findings)}<span class="visually-hidden"> found</span>
                  </Badge>
                {/if}
              </span>
            </button>
          </li>
        {:else}
          <li class="muted padded">No subject matches.</li>
        {/each}
      </ul>
      <Pager noun="subjects" bind:offset size={PAGE} {total} />
    {/snippet}
  </Loaded>
</div>

<style>
  .subjects {
    display: flex;
    flex: 1;
    flex-direction: column;
    gap: var(--space-2);
    min-width: 0;
    min-height: 0;
  }

  ul {
    position: relative;
    overflow-y: auto;
  }
</style>
