import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import type { Decoder, Format, ReadItem } from '../ingest/format.ts';
import { decoders, formatById, formats } from '../ingest/registry.ts';
import { packagePath } from '../model/package-path.ts';
import { caseAt, folderWith } from './cases.ts';

// Stand-ins for other releases. Each lasts until its test ends.

/** A copy of a case that a release stored, by its path under `fixtures/released/`. */
export function releasedCase(name: string) {
  const copy = join(folderWith(), 'case.knowable');
  copyFileSync(packagePath(`fixtures/released/${name}`), copy);
  return caseAt(copy);
}

function register<T>(registry: readonly T[], newcomer: T) {
  const list = registry as T[];
  list.unshift(newcomer);
  onTestFinished(() => void list.splice(list.indexOf(newcomer), 1));
}

export const releaseFormat = (format: Format) => register(formats, format);
export const releaseDecoder = (decoder: Decoder) => register(decoders, decoder);

/** Raises a format's version, and passes all that it yields from a file through `change`. */
export function releaseVersionOf(id: string, change = (items: ReadItem[]) => items) {
  const format = formatById(id);
  const { version = 1, read } = format;
  const changed: Format['read'] = (...input) => change([...read(...input)]);
  Object.assign(format, { version: version + 1, read: changed });
  onTestFinished(() => void Object.assign(format, { version, read }));
}
