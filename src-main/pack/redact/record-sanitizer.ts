import { isTraceField } from '../../ingest/formats/packs/evidence-line.ts';
import { originOf } from '../../model/origin.ts';
import { looseName, type EvidenceRecord, type RecordContent } from '../../model/record.ts';
import type { Sanitizer } from './redactor.ts';
import type { Redaction } from './settings.ts';

interface Column {
  readonly packedName: string;
  readonly isDropped: boolean;
}

type Entry = [name: string, value: string];

const MOST_COLUMNS = 10_000;
const ORIGIN_FIELD = /^origin_(?:capture|path|sha256|format)$/;

function hasBody(record: EvidenceRecord): boolean {
  return record.trace.kind === 'task' || /\.(?:md|markdown)$/i.test(originOf(record).path);
}

/** Two names that differ only in the letter case of a term would come out as one. */
function objectOf(entries: readonly Entry[]): Record<string, string> {
  const object = Object.fromEntries(entries);
  if (Object.keys(object).length === entries.length) return object;
  const distinct = new Map<string, string>();
  for (const [name, value] of entries) {
    let free = name;
    while (distinct.has(free)) free += '_';
    distinct.set(free, value);
  }
  return Object.fromEntries(distinct);
}

/** Sanitizes the records of one source: names, values, trace and caveats. */
export class RecordSanitizer {
  /** The columns to drop that were met, by their loose names. */
  readonly dropped = new Set<string>();
  readonly #sanitizer: Sanitizer;
  readonly #toDrop: ReadonlySet<string>;
  readonly #dropsBodies: boolean;
  readonly #columns = new Map<string, Column>();

  constructor(sanitizer: Sanitizer, { dropColumns, dropBodies }: Redaction) {
    this.#sanitizer = sanitizer;
    this.#toDrop = new Set(dropColumns.map(looseName));
    this.#dropsBodies = dropBodies;
  }

  /** Takes many at once, since the user's patterns are timed for each call. */
  sanitize(records: readonly EvidenceRecord[]): [EvidenceRecord, RecordContent][] {
    const size = (): number =>
      records
        .flatMap(({ fields }) => Object.values(fields))
        .reduce((sum, value) => sum + value.length, 0);
    return this.#sanitizer.watch.run(size, () =>
      records.map((record) => [record, this.#record(record)]),
    );
  }

  #record(record: EvidenceRecord): RecordContent {
    this.#sanitizer.place = record;
    const written = Object.entries(record.fields);
    const fields = written.map(([name, value]): Entry => {
      const column = this.#column(name);
      return [column.packedName, value && this.#value(record, name, value, column)];
    });
    const trace: Entry[] = [];
    for (const [name, value] of Object.entries(record.trace)) {
      if (!value || (name.startsWith('origin_') && ORIGIN_FIELD.test(name))) continue;
      const packedName = isTraceField(name) ? name : this.#column(name).packedName;
      trace.push([packedName, this.#traceValue(name, value, written, fields)]);
    }
    const caveats = record.caveats?.map((caveat) => this.#sanitizer.text(caveat));
    return { fields: objectOf(fields), trace: Object.fromEntries(trace), caveats };
  }

  #column(name: string): Column {
    let column = this.#columns.get(name);
    if (column) return column;
    if (this.#columns.size === MOST_COLUMNS) this.#columns.clear();
    column = { packedName: this.#sanitizer.text(name), isDropped: this.#isToDrop(name) };
    this.#columns.set(name, column);
    return column;
  }

  #isToDrop(name: string): boolean {
    if (this.#toDrop.size === 0 || !this.#toDrop.has(looseName(name))) return false;
    this.dropped.add(looseName(name));
    return true;
  }

  #value(record: EvidenceRecord, name: string, value: string, { isDropped }: Column): string {
    if (this.#dropsBodies && looseName(name) === 'body' && hasBody(record))
      return this.#sanitizer.dropped('body', value);
    if (!isDropped) return this.#sanitizer.text(value, name);
    // Owners, ids and actors must stay apart, or the evidence would say something else.
    return Object.values(record.trace).includes(value)
      ? this.#sanitizer.whole({ kind: 'column', value })
      : this.#sanitizer.dropped('column', value);
  }

  /** A trace field that was taken from a column goes as that column went. */
  #traceValue(name: string, value: string, written: Entry[], packed: Entry[]): string {
    const own = written.findIndex((field) => field[0] === name && field[1] === value);
    if (own >= 0) return packed[own]?.[1] ?? '';
    if (this.#isToDrop(name)) return this.#sanitizer.whole({ kind: 'column', value });
    const forms = packed.filter((_, at) => written[at]?.[1] === value).map((field) => field[1]);
    return forms.includes(value) ? value : (forms[0] ?? this.#sanitizer.text(value, name));
  }
}
