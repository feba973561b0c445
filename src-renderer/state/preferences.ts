/** Choices about the window alone. A browser may refuse to store them, and then they last one visit. */
export function storedPreference(name: string): string | undefined {
  try {
    return localStorage.getItem(name) ?? undefined;
  } catch {
    return undefined;
  }
}

export function storePreference(name: string, value: string): void {
  try {
    localStorage.setItem(name, value);
  } catch {
    // The choice still holds in memory.
  }
}
