<script lang="ts">
  import { workspace } from '../../state/index.ts';
  import { tryContract } from '../../state/contract-changes.ts';
  import type { CallError } from '../../host/index.ts';
  import { ErrorState } from '../../ui/index.ts';

  const id = $props.id();
  const written = (): string => workspace.contract.cutoff ?? '';
  /** Starts afresh whenever the contract changes. */
  let draft: { text: string; error?: CallError } = $derived({ text: written() });

  async function apply(): Promise<void> {
    const { text } = draft;
    if (text === written()) return;
    const error = await tryContract({ cutoff: text.trim() || undefined, before: undefined });
    if (error && draft.text === text) draft = { text, error };
  }

  function press(event: KeyboardEvent): void {
    if (event.key === 'Enter') void apply();
    if (event.key !== 'Escape') return;
    event.preventDefault();
    draft = { text: written() };
  }
</script>

<div class="cutoff">
  <input
    class="control mono"
    aria-label="Cutoff value"
    aria-invalid={draft.error !== undefined}
    aria-describedby={draft.error && id}
    placeholder={workspace.contract.before === undefined ? 'No cutoff' : 'Before a record'}
    autocomplete="off"
    spellcheck="false"
    bind:value={() => draft.text, (text) => (draft = { text })}
    onkeydown={press}
    onblur={apply}
  />
  {#if draft.error}<div {id} class="problem"><ErrorState error={draft.error} /></div>{/if}
</div>

<style>
  .cutoff {
    position: relative;
    flex: 0 1 236px;
    min-width: 110px;
  }
  .problem {
    position: absolute;
    z-index: 10;
    top: calc(100% + 4px);
    right: 0;
    width: 380px;
    border-radius: var(--radius);
    box-shadow: var(--shadow-raised);
  }
</style>
