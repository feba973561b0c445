<script lang="ts">
  import Flag from '@lucide/svelte/icons/flag';
  import type { Output } from '../../host/index.ts';
  import { openOwner } from '../../state/contract-changes.ts';
  import { workspace } from '../../state/index.ts';
  import { counted, formatCount } from '../../ui/format.ts';
  import { TroubleBadge } from '../../ui/index.ts';

  type Group = Output<'findings.digest'>['groups'][number];

  const { group }: { group: Group } = $props();

  const AT_FIRST = 3;
  let isOpen = $state(false);
  const { code, title, limit, total, runs, findings } = $derived(group);
  const shown = $derived(isOpen ? findings : findings.slice(0, AT_FIRST));
  const showAll = (): void => workspace.go('chains', { tab: 'findings', code });

  function open({ owner, decisive, isWithinRun }: Group['findings'][number]): void {
    if (!decisive) showAll();
    else if (owner === null || !isWithinRun) workspace.inspect(decisive.ref);
    else openOwner(owner, 'transcript', { inspected: decisive.ref });
  }
</script>

<article class="card" aria-label={title}>
  <div class="row heading" title={limit}>
    <span class="flag"><Flag size={14} /></span>
    <h3 class="grow">{title}</h3>
    <button type="button" class="link small" title="Note, cite or acknowledge" onclick={showAll}>
      {counted(total, 'finding')}{runs > 1 ? ` in ${counted(runs, 'run')}` : ''}
    </button>
  </div>
  <ul class="plain-list">
    {#each shown as finding (finding.id)}
      {const { message, run, owner, decisive } = $derived(finding)}
      <li>
        <button type="button" class="finding" onclick={() => open(finding)}>
          <strong class="two-lines" title={owner}>{run ?? owner}</strong>
          <span class="message">{message}</span>
          {#if run !== null && decisive?.gist && !message.includes(decisive.gist.slice(0, 40))}
            <span class="row decisive">
              <TroubleBadge trouble={decisive.trouble} />
              <span class="mono muted truncate">{decisive.gist}</span>
            </span>
          {/if}
        </button>
      </li>
    {/each}
    {#if total > shown.length}
      <li>
        <button
          type="button"
          class="more muted small"
          onclick={() => (isOpen ? showAll() : (isOpen = true))}
        >
          Show {formatCount((isOpen ? total : findings.length) - shown.length)} more
        </button>
      </li>
    {/if}
  </ul>
</article>

<style>
  .heading {
    min-height: 36px;
    padding: var(--space-1) var(--space-4);
    background: var(--bg-subtle);
  }
  .heading button {
    min-height: 24px;
    white-space: nowrap;
  }
  .flag {
    display: flex;
    color: var(--warn);
  }
  li {
    border-top: var(--hairline);
  }
  li > button {
    width: 100%;
    padding: 6px var(--space-4);
  }
  li > button:hover {
    background: var(--bg-hover);
  }
  .finding {
    display: grid;
    grid-template-columns: min(190px, 26%) minmax(0, 1fr);
    gap: 2px var(--space-4);
    align-items: start;
  }
  .finding strong {
    grid-row: span 2;
    font-weight: 500;
  }
  .message {
    overflow-wrap: anywhere;
  }
  .decisive {
    gap: 6px;
  }
</style>
