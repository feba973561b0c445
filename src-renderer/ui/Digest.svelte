<script lang="ts">
  import { copyText } from '../state/clipboard.ts';

  /** `length` is how many characters show. A click copies them all. */
  const { value, length = 12 }: { value: string; length?: number } = $props();
</script>

<button type="button" class="mono" title="Copy {value}" onclick={() => copyText(value)}>
  {value.length > length ? `${value.slice(0, length)}…` : value}
</button>

<style>
  button {
    border-radius: var(--radius-sm);
    color: var(--text-muted);
    overflow-wrap: anywhere;
    cursor: copy;
  }
  button:hover {
    background: var(--bg-active);
    color: var(--text);
  }
</style>
