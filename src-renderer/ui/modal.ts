import type { Attachment } from 'svelte/attachments';

/** Keeps a `<dialog>` open while it is mounted. Escape asks its owner to remove it. */
export function modal(onclose: () => void): Attachment<HTMLDialogElement> {
  return (dialog) => {
    const opener = document.activeElement;
    dialog.addEventListener('cancel', (event) => {
      if (event.target !== dialog) return;
      event.preventDefault();
      onclose();
    });
    // A second Escape closes a dialog whatever the page says.
    dialog.addEventListener('close', () => dialog.isConnected && dialog.showModal());
    dialog.showModal();
    return () => {
      if (opener instanceof HTMLElement) opener.focus();
    };
  };
}
