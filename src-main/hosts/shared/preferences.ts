import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import type { z } from 'zod';

/** Where Knowable keeps what belongs to no case: recent cases, the window's place, the demo. */
export function homeFolder(): string {
  const { KNOWABLE_HOME, APPDATA, XDG_CONFIG_HOME } = process.env;
  if (KNOWABLE_HOME) return resolve(KNOWABLE_HOME);
  if (process.platform === 'darwin') return join(homedir(), 'Library/Application Support/Knowable');
  if (process.platform === 'win32') return join(APPDATA || homedir(), 'Knowable');
  return join(XDG_CONFIG_HOME || join(homedir(), '.config'), 'Knowable');
}

/** A convenience kept in a JSON file. Losing it must never stop the user's work. */
export class Preference<Value> {
  readonly #path: string;
  readonly #schema: z.ZodType<Value>;

  constructor(path: string, schema: z.ZodType<Value>) {
    this.#path = path;
    this.#schema = schema;
  }

  read(): Value | undefined {
    try {
      return this.#schema.parse(JSON.parse(readFileSync(this.#path, 'utf8')));
    } catch {
      return undefined;
    }
  }

  write(value: Value): void {
    const unfinished = `${this.#path}.${process.pid}.new`;
    try {
      mkdirSync(dirname(this.#path), { recursive: true, mode: 0o700 });
      writeFileSync(unfinished, JSON.stringify(value, null, 2));
      renameSync(unfinished, this.#path);
    } catch {
      // A home folder on read-only media remembers nothing.
    }
  }
}
