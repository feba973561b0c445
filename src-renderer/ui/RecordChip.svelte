<script lang="ts">
  import EyeOff from '@lucide/svelte/icons/eye-off';
  import FileText from '@lucide/svelte/icons/file-text';
  import type { Rejection } from '../../src-main/model/contract.ts';
  import { workspace } from '../state/workspace.svelte.ts';
  import { inWords } from './format.ts';

  interface Props {
    ref: string;
    /** Usually the record's id. The ref stands in for a missing one. */
    label?: string | null;
    rejection?: Rejection | null;
  }

  const { ref, label, rejection }: Props = $props();
</script>

<button
  type="button"
  class={['mono', { hatched: rejection }]}
  aria-current={workspace.inspected === ref}
  title={rejection ? `Not admitted: ${inWords(rejection)}` : 'Inspect this record'}
  onclick={() => workspace.inspect(ref)}
>
  {#if rejection}<EyeOff size={12} />{:else}<FileText size={12} />{/if}
  <span class="truncate">{label || ref}</span>
</button>

<style>
  button {
    display: inline-flex;
    align-items: center;
    gap: var(--space-1);
    width: fit-content;
    min-width: 0;
    max-width: min(100%, 280px);
    height: var(--control-sm);
    padding: 0 6px;
    border: var(--hairline);
    border-radius: var(--radius-sm);
    background-color: var(--bg-subtle);
    vertical-align: middle;
  }
  button :global(svg) {
    color: var(--text-faint);
  }
  button:hover {
    border-color: var(--border-strong);
    background-color: var(--bg-hover);
  }
  button[aria-current='true'] {
    border-color: var(--accent);
    background-color: var(--accent-soft);
  }
</style>
