<script lang="ts">
  import Search from '@lucide/svelte/icons/search';
  import type { Relation } from '../../../src-main/model/claim.ts';
  import { query } from '../../state/index.ts';
  import { Button, Loaded, TextInput } from '../../ui/index.ts';
  import { RELATIONS } from './words.ts';

  const {
    except,
    onchoose,
  }: { except?: string; onchoose: (id: string, relation: Relation) => void } = $props();

  const SHOWN = 30;
  const claims = query('claim.choices', () => ({}));
  let search = $state('');

  const matches = ({ id, text }: { id: string; text: string }): boolean =>
    id !== except && `${id} ${text}`.toLowerCase().includes(search.trim().toLowerCase());
</script>

<TextInput
  label="Find a claim"
  hideLabel
  icon={Search}
  placeholder="Find a claim"
  bind:value={search}
/>
<Loaded query={claims}>
  {#snippet children(all)}
    <ul class="plain-list">
      {#each all.filter(matches).slice(0, SHOWN) as { id, text } (id)}
        <li>
          <p class="two-lines" title={text}><span class="mono muted">{id}</span> {text}</p>
          <div class="row">
            {#each RELATIONS as { value, label } (value)}
              <Button size="sm" aria-label="{label} {id}" onclick={() => onchoose(id, value)}>
                {label}
              </Button>
            {/each}
          </div>
        </li>
      {:else}
        <li class="muted">
          {all.length === 0 ? 'The case has no claims yet.' : 'No other claim matches.'}
        </li>
      {/each}
    </ul>
  {/snippet}
</Loaded>

<style>
  ul {
    max-height: 300px;
    overflow: auto;
  }

  li {
    padding: var(--space-2) var(--space-1);
    border-bottom: var(--hairline);
  }

  p {
    margin-bottom: var(--space-1);
  }
</style>
