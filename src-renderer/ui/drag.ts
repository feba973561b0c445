import type { Attachment } from 'svelte/attachments';

interface DragHandlers {
  /** Called on the press too. */
  move(event: PointerEvent): void;
  start?(event: PointerEvent): void;
  end?(): void;
}

/** Follows the main button from a press on the element to its release anywhere. */
export function drag(handlers: DragHandlers): Attachment<HTMLElement> {
  return (element) => {
    let following: AbortController | undefined;
    const release = (): void => {
      if (!following) return;
      following.abort();
      following = undefined;
      handlers.end?.();
    };
    const press = (event: PointerEvent): void => {
      if (event.button !== 0 || following) return;
      const { signal } = (following = new AbortController());
      element.setPointerCapture(event.pointerId);
      element.addEventListener('pointermove', handlers.move, { signal });
      element.addEventListener('lostpointercapture', release, { signal });
      handlers.start?.(event);
      handlers.move(event);
    };
    element.addEventListener('pointerdown', press);
    return () => {
      element.removeEventListener('pointerdown', press);
      release();
    };
  };
}
