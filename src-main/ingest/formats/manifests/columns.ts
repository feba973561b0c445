import type { Problem } from '../../../model/problem.ts';
import { looseName } from '../../../model/record.ts';
import {
  algorithmNamed,
  parseDigest,
  unreadableEntry,
  type Listing,
  type ParsedList,
} from './manifest.ts';

/** The likelier first, for a list that has both `name` and `path`. */
const PATH_NAMES = [
  ...['relativepath', 'relpath', 'path', 'filepath', 'pathname', 'fullpath'],
  ...['file', 'filename', 'name', 'artifact'],
];
const DIGEST_NAME = /^(file|content)?(digest|hash|checksum|sum)(value)?$/;
const ALGORITHM_NAME = /^(hash|digest|checksum)?(algorithm|algo|alg)$|^(hash|checksum)type$/;
const ABOUT_A_FILE =
  /^$|size|bytes|length|^(last)?(mtime|modified)|^(mime|media|content)type$|^(mode|notes?|comments?|description)$/;
/** A table with one of these tells of events, and merely mentions files. */
const ABOUT_AN_EVENT =
  /^(availableat|occurredat|sequence|seq|actor|agent|event(type|id)?|action|subject|cites|dependson)$/;
const TRACE_LIKE = /^(id|owner|runid|kind|role|status|time|timestamp|ts|datetime)$/;

export interface Row {
  readonly cells: ReadonlyMap<string, string>;
  readonly line: number | null;
}

export interface Columns {
  readonly path: string;
  readonly digests: readonly string[];
  readonly algorithm: string | undefined;
  readonly holdsNothingElse: boolean;
}

export function isColumnName(name: string): boolean {
  const loose = looseName(name);
  return (
    PATH_NAMES.includes(loose) || DIGEST_NAME.test(loose) || algorithmNamed(name) !== undefined
  );
}

/** The roles of a list's columns or keys; undefined if it is no list of files and digests. */
export function columnsOf(names: readonly string[]): Columns | undefined {
  const named = (pattern: RegExp): string[] =>
    names.filter((name) => pattern.test(looseName(name)));
  const paths = PATH_NAMES.flatMap((wanted) => names.filter((name) => looseName(name) === wanted));
  const digests = [...names.filter((name) => algorithmNamed(name)), ...named(DIGEST_NAME)];
  const [path] = paths;
  const [algorithm] = named(ALGORITHM_NAME);
  if (path === undefined || digests.length === 0) return undefined;
  if (named(ABOUT_AN_EVENT).length > 0 || named(TRACE_LIKE).length > 2) return undefined;
  const known = new Set([...paths, ...digests, algorithm, ...named(ABOUT_A_FILE)]);
  return { path, digests, algorithm, holdsNothingElse: names.every((name) => known.has(name)) };
}

function listingsOf({ cells, line }: Row, columns: Columns): Listing[] | undefined {
  const path = cells.get(columns.path) ?? '';
  const stated = columns.algorithm && cells.get(columns.algorithm)?.trim();
  const filled = columns.digests.filter((name) => cells.get(name)?.trim());
  const listings = filled.flatMap((name) => {
    const digest = parseDigest(cells.get(name) ?? '', algorithmNamed(name) ?? stated);
    return digest ? [{ ...digest, path, line }] : [];
  });
  return path.trim() && filled.length > 0 && listings.length === filled.length
    ? listings
    : undefined;
}

export function parseRows(rows: Iterable<Row>, columns: Columns): ParsedList {
  const listings: Listing[] = [];
  const problems: Problem[] = [];
  for (const row of rows) {
    const found = listingsOf(row, columns);
    if (found) listings.push(...found);
    else problems.push(unreadableEntry(row.line, [...row.cells.values()].join(', ')));
  }
  return { listings, problems, isUnmistakable: columns.holdsNothingElse };
}
