import type { Problem } from '../../../model/problem.ts';
import { parseDigest, unreadableEntry, type Listing, type ParsedList } from './manifest.ts';

/** After exactly two spaces, or a space and a star, a further space is part of the name. */
const SPACED_NAME_LINE = /^(?<hex>[0-9a-f]{32,128}) [ *](?<path> +\S.*)$/is;
const GNU_LINE = /^(?<hex>(?:\w{3,6}:)?[0-9a-f]{32,128})(?: \*|[ \t]+\*?)(?<path>\S.*)$/is;
const BSD_LINE = /^(?<name>[\w-]{3,12}) ?\((?<path>.+)\) ?= ?(?<hex>[0-9a-f]{32,128})\s*$/is;
const PATH_FIRST_LINE = /^(?<path>.*[^\s:]):?[ \t]{1,200}(?<hex>[0-9a-f]{32,128})\s*$/i;
/** As the checksum tools write it. One space is also how `git log --format=oneline` looks. */
const TOOL_WRITTEN = /^\\?(?:[0-9a-f]{32,128} [ *]\S|[\w-]{3,12} ?\()/i;
const BLANK_OR_COMMENT = /^\s*([#;]|\cZ?$)|^\w+ hash of .*:$|^CertUtil: /;
const LONGEST_LINE = 8192;
const ESCAPED: Record<string, string> = { '\\n': '\n', '\\r': '\r', '\\\\': '\\' };

function listingOf(written: string, line: number): Listing | undefined {
  if (written.length > LONGEST_LINE) return undefined;
  const isEscaped = written.startsWith('\\');
  const text = written.slice(isEscaped ? 1 : 0).trimStart();
  const match =
    BSD_LINE.exec(text) ??
    SPACED_NAME_LINE.exec(text) ??
    GNU_LINE.exec(text) ??
    PATH_FIRST_LINE.exec(text);
  const { name, hex = text, path = '' } = match?.groups ?? {};
  const digest = parseDigest(hex, name);
  const plain = isEscaped ? path.replace(/\\[nr\\]/g, (escape) => ESCAPED[escape] ?? '') : path;
  return digest && { ...digest, path: plain, line };
}

/** The lines that say something: not blanks, comments or the frame of a PGP signature. */
function* statementsOf(text: string): Generator<[text: string, line: number]> {
  let frameEnd: RegExp | undefined;
  for (const [at, line] of text.split(/\r*\n|\r|\0/).entries()) {
    if (frameEnd) frameEnd = frameEnd.test(line) ? undefined : frameEnd;
    else if (line.startsWith('-----BEGIN PGP SIGNED MESSAGE')) frameEnd = /^\s*$/;
    else if (line.startsWith('-----BEGIN PGP SIGNATURE')) frameEnd = /^-----END PGP/;
    else if (!BLANK_OR_COMMENT.test(line)) yield [line, at + 1];
  }
}

/** A list in GNU or BSD form. A digest that stands alone, as in a sidecar, has an empty path. */
export function parseChecksumList(text: string): ParsedList {
  const listings: Listing[] = [];
  const problems: Problem[] = [];
  let isUnmistakable = true;
  for (const [statement, line] of statementsOf(text)) {
    const listing = listingOf(statement, line);
    if (listing) listings.push(listing);
    else problems.push(unreadableEntry(line, statement));
    isUnmistakable &&= !listing || TOOL_WRITTEN.test(statement);
  }
  return {
    listings,
    problems,
    isUnmistakable: isUnmistakable && listings.length > problems.length,
  };
}
