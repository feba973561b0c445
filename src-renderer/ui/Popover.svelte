<script lang="ts">
  import type { Snippet } from 'svelte';

  interface TriggerAttributes {
    popovertarget: string;
    'aria-haspopup': 'dialog';
    'aria-expanded': boolean;
  }

  interface Props {
    label: string;
    width?: number;
    align?: 'start' | 'end';
    /** Spread the attributes on a button. */
    trigger: Snippet<[TriggerAttributes]>;
    /** Mounted only while open. It is given a function that closes the popover. */
    children: Snippet<[() => void]>;
  }

  const { label, width = 280, align = 'start', trigger, children }: Props = $props();
  const id = $props.id();
  const MARGIN = 8;
  const COMFORTABLE_HEIGHT = 320;

  let panel: HTMLElement;
  let isOpen = $state(false);

  function place(): void {
    const anchor = document.querySelector(`[popovertarget="${id}"]`)?.getBoundingClientRect();
    if (!anchor) return;
    const left = align === 'start' ? anchor.left : anchor.right - width;
    const roomBelow = innerHeight - anchor.bottom;
    const isBelow = roomBelow > Math.min(COMFORTABLE_HEIGHT, anchor.top);
    Object.assign(panel.style, {
      left: `${Math.max(MARGIN, Math.min(left, innerWidth - width - MARGIN))}px`,
      top: isBelow ? `${anchor.bottom + 4}px` : 'auto',
      bottom: isBelow ? 'auto' : `${innerHeight - anchor.top + 4}px`,
      maxHeight: `${(isBelow ? roomBelow : anchor.top) - 2 * MARGIN}px`,
    });
  }

  function prepare({ newState }: ToggleEvent): void {
    isOpen = newState === 'open';
    if (isOpen) place();
  }

  function focusFirst(): void {
    if (isOpen) panel.querySelector<HTMLElement>('input, select, textarea, button')?.focus();
  }
</script>

{@render trigger({ popovertarget: id, 'aria-haspopup': 'dialog', 'aria-expanded': isOpen })}
<div
  bind:this={panel}
  {id}
  popover="auto"
  role="dialog"
  aria-label={label}
  style:width="{width}px"
  onbeforetoggle={prepare}
  ontoggle={focusFirst}
  onwheel={(event) => event.stopPropagation()}
>
  {#if isOpen}{@render children(() => panel.hidePopover())}{/if}
</div>

<style>
  div {
    inset: auto;
    margin: 0;
    padding: var(--space-2);
    border: var(--hairline);
    border-radius: var(--radius-lg);
    background: var(--bg-raised);
    box-shadow: var(--shadow-raised);
    color: var(--text);
    font: var(--text-md) / 1.45 var(--font-sans);
    text-align: left;
    white-space: normal;
  }
</style>
