<script lang="ts">
  import type { CheckStatus } from '../../../src-main/authority/audit.ts';
  import { query, workspace } from '../../state/index.ts';
  import { Loaded, Section } from '../../ui/index.ts';
  import StatusBadge from './StatusBadge.svelte';

  const audit = query('audit.run', () => ({ contract: workspace.contract, limit: 0 }));

  const URGENCY: CheckStatus['status'][] = ['FAILED', 'FINDINGS', 'CLEAN', 'SKIPPED'];
  const byUrgency = (a: CheckStatus, b: CheckStatus): number =>
    URGENCY.indexOf(a.status) - URGENCY.indexOf(b.status);
</script>

<Section
  title="Authority checks"
  description="A skipped check had nothing to look at. It is not a pass."
>
  <Loaded query={audit} label="Running the checks">
    {#snippet children({ checks })}
      <ul class="card plain-list">
        {#each checks.toSorted(byUrgency) as check (check.code)}
          <li title={check.code}>
            <span class="status"><StatusBadge {check} /></span>
            <span>
              {#if check.status === 'FINDINGS'}
                <button
                  type="button"
                  class="link"
                  onclick={() => workspace.go('chains', { tab: 'findings', code: check.code })}
                >
                  {check.title}
                </button>
              {:else}
                {check.title}
              {/if}
              <span class="muted small reason">{check.reason}</span>
            </span>
          </li>
        {/each}
      </ul>
    {/snippet}
  </Loaded>
</Section>

<style>
  li {
    display: grid;
    grid-template-columns: minmax(92px, max-content) 1fr;
    gap: var(--space-2);
    padding: 6px var(--space-3);
  }

  li + li {
    border-top: var(--hairline);
  }

  .status {
    display: flex;
    align-items: start;
  }

  .reason {
    display: block;
  }
</style>
