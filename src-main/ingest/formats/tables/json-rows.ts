import type { ImportSettings } from '../../../model/import-settings.ts';
import type { RecordContent, Span } from '../../../model/record.ts';
import { Refusal } from '../../../model/refusal.ts';
import {
  problem,
  type ReadItem,
  type ReadProblem,
  type RowReader,
  type Source,
} from '../../format.ts';
import { Columns, traceValue } from './columns.ts';
import { Drafter, type MappedRow } from './drafter.ts';
import { childrenOf, faultIn, isValidJson, pastSpace, textOfValue, unquoted } from './json-text.ts';
import type { JsonLayout } from './layout.ts';
import { mappingFor, type Mapping } from './mapping.ts';
import { Notes } from './notes.ts';

/** What should be one JSON object: a line, or an item of an array. */
export interface Piece {
  readonly text: string;
  readonly span: Span;
  readonly line: number;
}

const REMEMBERED_KEY_SETS = 2000;
const LISTED_COLUMNS = 5000;
const NO_ROWS = problem({
  code: 'no_rows',
  line: null,
  message: 'The file is empty.',
  remedy: 'Check that the export finished.',
});

/** Adds the place to a refusal from code that sees only text. */
export function placing<T>(source: Source, line: number, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const message = `At line ${line} of "${source.path}": ${error.message}`;
    throw new Refusal(error.code, { message, remedy: error.remedy });
  }
}

/** Reads valid JSON objects as rows. Objects with the same keys share one mapping. */
export class ObjectMapper {
  readonly #map: Mapping;
  readonly #byKeys = new Map<string, Columns>();

  constructor(map: Mapping = {}) {
    this.#map = map;
  }

  rowOf(text: string): MappedRow {
    const members = childrenOf(text, pastSpace(text, 0));
    let keys = '';
    for (const { key } of members) keys += key;
    let columns = this.#byKeys.get(keys);
    if (!columns) {
      // Of a repeated key the last counts, as it does for every JSON reader.
      const written = members.map(({ key }) => JSON.parse(key) as string);
      const lastAt = new Map(written.map((name, index) => [name, index]));
      const names = written.map((name, index) => (lastAt.get(name) === index ? name : ''));
      if (this.#byKeys.size >= REMEMBERED_KEY_SETS) this.#byKeys.clear();
      this.#byKeys.set(keys, (columns = new Columns(names, mappingFor(names, this.#map))));
    }
    const cell = (index: number): string => {
      const member = index < 0 ? undefined : members[index];
      return member ? textOfValue(text.slice(member.start, member.end)) : '';
    };
    return { columns, cells: { cell } };
  }

  contentOf(text: string): RecordContent {
    const { columns, cells } = this.rowOf(text);
    const fields = columns.names.flatMap((name, index) =>
      name ? [[name, cells.cell(index)] as const] : [],
    );
    return { trace: columns.trace(cells), fields: Object.fromEntries(fields) };
  }
}

export function isObjectText(text: string): boolean {
  return text[pastSpace(text, 0)] === '{' && isValidJson(text);
}

export function keysOf(object: string): string[] {
  return childrenOf(object, pastSpace(object, 0)).map(({ key }) => unquoted(key));
}

function notAnObject({ text, line }: Piece): ReadProblem {
  const remedy =
    'If the file was cut off or edited, import a complete copy. Its other records were read.';
  if (isValidJson(text))
    return problem({
      code: 'not_an_object',
      line,
      message: 'The value is JSON, but not an object.',
      remedy,
    });
  const fault = faultIn(text);
  const place =
    fault.line === 1 ? `character ${fault.column} of the record` : `column ${fault.column}`;
  return problem({
    code: 'broken_json',
    line: line + fault.line - 1,
    message: `The JSON breaks at ${place}: ${fault.reason}.`,
    remedy,
  });
}

/** Reads each piece as a record or a problem, so that a bad one costs no other. */
export function* readObjects(
  source: Source,
  pieces: () => Iterable<Piece | ReadProblem>,
  settings: ImportSettings,
): Generator<ReadItem> {
  const { map = {} } = settings;
  const mapper = new ObjectMapper(map);
  const notes = new Notes();
  const drafter = new Drafter(settings, notes, function* () {
    for (const piece of pieces())
      if ('text' in piece && isObjectText(piece.text)) yield mapper.rowOf(piece.text);
  });
  const names = new Set<string>();
  let last: Columns | undefined;
  let isEmpty = true;
  for (const piece of pieces()) {
    isEmpty = false;
    if (!('text' in piece)) yield piece;
    else if (!isObjectText(piece.text)) yield notAnObject(piece);
    else {
      const row = placing(source, piece.line, () => mapper.rowOf(piece.text));
      if (row.columns !== last && names.size < LISTED_COLUMNS)
        for (const name of row.columns.names) names.add(name);
      last = row.columns;
      yield drafter.draft(row, piece.span, piece.line);
    }
  }
  if (isEmpty) yield NO_ROWS;
  const columns = [...names].filter((name) => name !== '');
  const layout: JsonLayout = { columns, mapping: mappingFor(columns, map), map };
  yield { type: 'layout', layout };
  yield* notes.all();
}

/** A copy that keeps no larger string alive, as a slice of one would. */
const detached = (value: string): string =>
  value.length > 12 ? Buffer.from(value, 'utf16le').toString('utf16le') : value;

export function objectRows(layout: unknown): RowReader {
  const mapper = new ObjectMapper((layout as JsonLayout).map);
  return {
    content: (row) => mapper.contentOf(row.toString('utf8')),
    column(name, text, spans) {
      const positions = new Map<Columns, { traced: number; written: number }>();
      return spans.map(({ start, end }) => {
        const { columns, cells } = mapper.rowOf(text.toString('utf8', start, end));
        const found = positions.get(columns) ?? columns.positionsOf(name);
        positions.set(columns, found);
        const written = (): string | undefined =>
          found.written < 0 ? undefined : cells.cell(found.written);
        const value = traceValue(name, cells.cell(found.traced)) ?? written();
        return value && detached(value);
      });
    },
  };
}
