<script lang="ts">
  import { REVIEW_STATES } from '../claims/words.ts';
  import Key from './Key.svelte';
  import type { Sitting } from './sitting.ts';

  interface Props {
    sitting: Sitting;
    position: number;
    onturn: (position: number) => void;
    onjoin: () => void;
  }

  const { sitting, position, onturn, onjoin }: Props = $props();
</script>

<nav aria-label="Agenda">
  <ol class="plain-list">
    {#each sitting.claims as { id, text, review_state, stale }, at (id)}
      {const Glyph = $derived(REVIEW_STATES[review_state].icon)}
      <li>
        <button
          type="button"
          class="option"
          aria-current={at === position}
          onclick={() => onturn(at)}
          {@attach (item) => {
            if (at === position) item.scrollIntoView({ block: 'nearest' });
          }}
        >
          <Glyph size={14} />
          <span class="grow">
            <span class="muted small">
              <span class="mono">{id}</span> · {review_state}{stale ? ', stale' : ''}
            </span>
            <span class="two-lines">{text}</span>
          </span>
        </button>
      </li>
    {/each}
  </ol>
  <div class="attendees stack">
    <ul class="plain-list" aria-label="Attendees">
      {#each sitting.attendees as { name, role } (name)}
        <li class="row">
          <span class="grow truncate">{name}</span><span class="muted small">{role}</span>
        </li>
      {/each}
    </ul>
    <div><Key key="J" size="sm" onclick={onjoin}>Someone joins</Key></div>
  </div>
</nav>

<style>
  nav {
    display: flex;
    flex: none;
    flex-direction: column;
    width: 250px;
    border-right: var(--hairline);
    background: var(--bg-subtle);
  }

  ol {
    flex: 1;
    padding: var(--space-2);
    overflow: auto;
  }

  .option {
    padding-block: 6px;
  }

  .attendees {
    max-height: 40%;
    padding: var(--space-3) var(--space-4);
    overflow: auto;
    border-top: var(--hairline);
  }

  @container (width < 1000px) {
    nav {
      width: 170px;
    }
  }
</style>
