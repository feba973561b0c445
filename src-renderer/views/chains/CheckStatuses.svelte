<script lang="ts">
  import type { CheckStatus } from '../../../src-main/analysis/audit/audit.ts';
  import { query, workspace } from '../../state/index.ts';
  import { counted } from '../../ui/format.ts';
  import { Loaded, Section } from '../../ui/index.ts';
  import StatusBadge from './StatusBadge.svelte';

  const audit = query('audit.run', () => ({ contract: workspace.contract, limit: 0 }));

  const URGENCY: CheckStatus['status'][] = ['FAILED', 'FINDINGS', 'CLEAN', 'SKIPPED'];
  const byUrgency = (a: CheckStatus, b: CheckStatus): number =>
    URGENCY.indexOf(a.status) - URGENCY.indexOf(b.status) ||
    Math.sign(b.incidents) - Math.sign(a.incidents);
  const noticesBeside = ({ incidents, findings }: CheckStatus): string =>
    incidents > 0 && findings > incidents ? `Also ${counted(findings - incidents, 'notice')}.` : '';
</script>

<Section
  title="Checks"
  description="Each looks for one thing. Seeing none of it is no pass, and a skipped check had nothing to look at."
>
  <Loaded query={audit} label="Running the checks">
    {#snippet children({ checks })}
      <ul class="card plain-list">
        {#each checks.toSorted(byUrgency) as check (check.code)}
          <li title="{check.code}: {check.title}. {check.reason}">
            <span><StatusBadge {check} /></span>
            {#if check.status === 'FINDINGS'}
              <button
                type="button"
                class="link"
                onclick={() => workspace.go('chains', { tab: 'findings', code: check.code })}
              >
                {check.incidents > 0 ? check.title : check.notice_title}
              </button>
            {:else}
              <span>{check.title}</span>
            {/if}
            <span class="muted small reason">{check.reason} {noticesBeside(check)}</span>
          </li>
        {/each}
      </ul>
    {/snippet}
  </Loaded>
</Section>

<style>
  ul {
    container-type: inline-size;
  }
  li {
    display: grid;
    grid-template-columns: minmax(92px, max-content) minmax(0, 1fr);
    align-items: baseline;
    column-gap: var(--space-2);
    min-height: 32px;
    padding: 6px var(--space-3);
  }
  li + li {
    border-top: var(--hairline);
  }
  .reason {
    grid-column: 2;
  }
  @container (width > 700px) {
    li {
      grid-template-columns: minmax(92px, max-content) minmax(0, max-content) minmax(0, 1fr);
    }
    .reason {
      grid-column: 3;
      overflow: hidden;
      text-align: right;
      text-overflow: ellipsis;
      white-space: nowrap;
    }
  }
</style>
