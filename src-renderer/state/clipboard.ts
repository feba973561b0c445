import { toasts } from './toasts.svelte.ts';

/** Goes through a copy event, because the window is granted no permission, not even the clipboard's. */
export function copyText(text: string): void {
  const fill = (event: ClipboardEvent): void => {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
  };
  document.addEventListener('copy', fill);
  const isCopied = document.execCommand('copy');
  document.removeEventListener('copy', fill);
  toasts.show(isCopied ? 'Copied' : 'The browser did not allow copying.');
}
