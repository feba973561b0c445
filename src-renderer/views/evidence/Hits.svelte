<script lang="ts">
  interface Props {
    text: string | null | undefined;
    search: string | undefined;
    /** Starts the text shortly before the hit, for a cell that is too narrow to reach it. */
    skipsAhead?: boolean;
  }

  const { text, search = '', skipsAhead = false }: Props = $props();

  const LEAD = 12;
  const whole = $derived(text ?? '');
  const start = $derived(search === '' ? -1 : whole.toLowerCase().indexOf(search.toLowerCase()));
  const before = $derived(
    skipsAhead && start > LEAD ? `…${whole.slice(start - LEAD, start)}` : whole.slice(0, start),
  );
  const end = $derived(start + search.length);
</script>

{#if start < 0}{whole}{:else}{before}<mark>{whole.slice(start, end)}</mark>{whole.slice(end)}{/if}
