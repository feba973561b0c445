import type { BrowserContext, ElectronApplication, Page } from '@playwright/test';

export const VIEWPORT = { width: 1280, height: 800 };

export interface WindowOptions {
  readonly executable: string;
  readonly home: string;
  readonly casePath?: string;
  /** Runs before the page that the test sees is loaded. */
  watch(context: BrowserContext, origin: string): Promise<void>;
}

/** The app in one of its hosts. */
export interface AppWindow {
  readonly page: Page;
  /** The desktop's main process. */
  readonly electron?: ElectronApplication;
  /** Answers the open or save dialog that `trigger` brings up. */
  choose(paths: readonly string[], trigger: () => Promise<unknown>): Promise<void>;
  close(): Promise<void>;
}
