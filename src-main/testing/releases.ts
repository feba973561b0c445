import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { onTestFinished } from 'vitest';
import type { Decoder, Format, ReadItem } from '../ingest/format.ts';
import { decoders, formatById, formats } from '../ingest/registry.ts';
import { packagePath } from '../model/package-path.ts';
import { caseAt, folderWith } from './cases.ts';

// Stand-ins for other releases. Each lasts until its test ends.

export const releasedFile = (name: string) => resolve(packagePath('fixtures/released'), name);

/** A copy of a case that a release stored, by its path from `fixtures/released/`. */
export function releasedCase(name: string) {
  const [copy, bytes] = [join(folderWith(), 'case.knowable'), readFileSync(releasedFile(name))];
  writeFileSync(copy, name.endsWith('.gz') ? gunzipSync(bytes) : bytes);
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
  const undo = () => void Object.assign(format, { version, read });
  onTestFinished(undo);
  return undo;
}
