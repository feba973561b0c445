import { asCallError } from '../host/index.ts';

interface Toast {
  readonly message: string;
  /** Only a failure has one. It stays until it is dismissed. */
  readonly remedy?: string;
}

const SHOWN_MS = 4000;
const MOST_SHOWN = 4;

class Toasts {
  shown = $state.raw<readonly Toast[]>([]);

  show(message: string): void {
    const toast = { message };
    this.#add(toast);
    setTimeout(() => this.dismiss(toast), SHOWN_MS);
  }

  fail(error: unknown): void {
    this.#add(asCallError(error));
  }

  dismiss(toast: Toast): void {
    this.shown = this.shown.filter((other) => other !== toast);
  }

  #add(toast: Toast): void {
    const others = this.shown.filter(({ message }) => message !== toast.message);
    this.shown = [...others, toast].slice(-MOST_SHOWN);
  }
}

export const toasts = new Toasts();
