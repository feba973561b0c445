import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { Readable } from 'node:stream';
import { textsOfCapture, type CaptureText } from '../ingest/capture-texts.ts';
import type { Source } from '../ingest/format.ts';
import { currentVersions } from '../ingest/registry.ts';
import { bytesInMemory, type Bytes } from '../model/bytes.ts';
import { packagePath } from '../model/package-path.ts';
import { sourceOf } from './sources.ts';

/** What one sample yields, and the versions that were said to yield it. */
interface Pin {
  readonly readers: string;
  readonly input: string;
  readonly records: number;
  readonly yields: string;
}

export type Pins = Record<string, Pin>;

const DIGITS = 16;

export const samplesFolder = (format: string) => packagePath(`fixtures/formats/${format}`);
export const pinsFile = (format: string) => `${samplesFolder(format)}.json`;

export function samplesOf(format: string): Source[] {
  const folder = samplesFolder(format);
  return (existsSync(folder) ? readdirSync(folder, { recursive: true, withFileTypes: true }) : [])
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)).replaceAll(sep, '/'))
    .sort()
    .map((path) => sourceOf(path, readFileSync(join(folder, path))));
}

/** A problem's wording is free to change; its code and its place are not. */
function pinOf({ source, format, context, problems, reading }: CaptureText<Bytes>): Pin {
  const items = [...format.read(source, context)];
  const rows = format.rows?.(items.find((item) => item.type === 'layout')?.layout);
  const hash = createHash('sha256').update(source.read(0, source.size));
  for (const item of [...problems, ...items]) {
    const row = 'span' in item && rows?.content(source.read(item.span.start, item.span.end));
    hash.update(JSON.stringify('code' in item ? [item.code, item.line] : [item, row]));
  }
  const versions = currentVersions();
  return {
    readers: [...reading.decoders, format.id].map((id) => `${id} ${versions[id]}`).join(', '),
    input: source.sha256.slice(0, DIGITS),
    records: items.filter((item) => item.type === 'record').length,
    yields: hash.digest('hex').slice(0, DIGITS),
  };
}

/** What a format yields now from its samples. Files that others read are there as their setting. */
export async function freshPins(format: string): Promise<Pins> {
  const texts = await textsOfCapture(
    samplesOf(format),
    { settings: {}, settingsByPath: new Map() },
    new Map(),
    async (pieces) => bytesInMemory(await buffer(Readable.from(pieces))),
  );
  return Object.fromEntries(
    texts
      .filter((text) => text.format.id === format)
      .map((text) => [[text.source.path, text.source.part].filter(Boolean).join('#'), pinOf(text)]),
  );
}

export function storedPins(format: string): Pins {
  const file = pinsFile(format);
  return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {};
}

/** The samples whose bytes and readers are the same, and that yield something else. */
export function unversionedChanges(stored: Pins, fresh: Pins): string[] {
  return Object.entries(fresh)
    .filter(([name, { readers, input, yields }]) => {
      const pin = stored[name];
      return pin?.readers === readers && pin.input === input && pin.yields !== yields;
    })
    .map(([name]) => name);
}
