/** OpenHands stores a conversation as a folder, with a file for each event. */
import { posix } from 'node:path';
import type { ReadItem, Source } from '../../../format.ts';

const EVENT_FILE = /(?:^|\/)event-(\d+)-[^/]*\.json$|(?:^|\/)(\d+)\.json$/;
const CACHE_FILE = /(?<=^|\/)event_cache\/\d+-\d+\.json$/;

export interface EventFolder {
  /** The name of the conversation's folder. Empty where that is the capture's root. */
  readonly name: string;
  /** In the order of their events. */
  readonly files: readonly Source[];
  /** What each file yields, from when the folder is read until that file's turn comes. */
  readonly unclaimed: Map<string, ReadItem[]>;
}

function numberOf({ path }: Source): number {
  const [, sdk, classic] = EVENT_FILE.exec(path) ?? [];
  return Number(sdk ?? classic);
}

const conversationOf = (folder: string): string => folder.replace(/(^|\/)events$|^\.$/, '');

export function eventFolders(sources: readonly Source[]): Map<string, EventFolder> {
  const numbered = sources.filter(({ path }) => EVENT_FILE.test(path));
  const folders = Map.groupBy(numbered, ({ path }) => posix.dirname(path));
  const namesakes = Map.groupBy(folders.keys(), (folder) => posix.basename(conversationOf(folder)));
  return new Map(
    folders.entries().map(([folder, files]) => {
      const path = conversationOf(folder);
      const name = namesakes.get(posix.basename(path))?.length === 1 ? posix.basename(path) : path;
      const sorted = files.toSorted((a, b) => numberOf(a) - numberOf(b));
      return [folder, { name, files: sorted, unclaimed: new Map() }];
    }),
  );
}

export function folderOf(
  { path }: Source,
  folders: ReadonlyMap<string, EventFolder>,
): EventFolder | undefined {
  return EVENT_FILE.test(path) ? folders.get(posix.dirname(path)) : undefined;
}

/** For a page of the cache, which repeats events: the folder that holds them. */
export function folderRepeatedBy(
  { path }: Source,
  folders: ReadonlyMap<string, EventFolder>,
): EventFolder | undefined {
  return CACHE_FILE.test(path) ? folders.get(path.replace(CACHE_FILE, 'events')) : undefined;
}
