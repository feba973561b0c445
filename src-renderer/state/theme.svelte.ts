import { MediaQuery } from 'svelte/reactivity';
import { storedPreference, storePreference } from './preferences.ts';

export const THEMES = ['system', 'light', 'dark'] as const;
type ThemeChoice = (typeof THEMES)[number];

const prefersDark = new MediaQuery('prefers-color-scheme: dark');

class Theme {
  choice = $state(THEMES.find((name) => name === storedPreference('theme')) ?? 'system');
  readonly isDark = $derived(
    this.choice === 'system' ? prefersDark.current : this.choice === 'dark',
  );

  choose(choice: ThemeChoice): void {
    this.choice = choice;
    storePreference('theme', choice);
  }
}

export const theme = new Theme();
