import { createHash } from 'node:crypto';
import type { Database, Statement } from 'better-sqlite3';
import type { ImportSettings } from '../model/import-settings.ts';
import type { Problem } from '../model/problem.ts';
import type { Standing } from '../model/record.ts';
import type { StoredBlock } from './block.ts';
import { fromIndex } from './errors.ts';
import { onLaterTable } from './schema.ts';
import type { StoredStream } from './streams.ts';

/** What one format made of one file, or of one sheet in it. */
export interface Reading extends StoredStream {
  readonly id: number;
  readonly capture: number;
  readonly path: string;
  readonly sha256: string;
  readonly part: string;
  readonly partNumber: number;
  /** The decoders that made the text that spans address; empty if that is the file itself. */
  readonly decoders: readonly string[];
  readonly format: string;
  readonly layout: unknown;
  readonly settings: ImportSettings;
  readonly records: number;
  readonly standing: Standing;
}

export type NewReading = Omit<Reading, 'id' | 'capture' | 'layout' | 'records'>;

type JsonColumn = 'decoders' | 'layout' | 'settings';
type ReadingRow = Omit<Reading, JsonColumn> & Record<JsonColumn, string>;

const decodedCopyIn = (table: string): string =>
  `SELECT bytes FROM ${table}
   WHERE stream = (SELECT stream FROM reading WHERE id = @reading AND decoders != '[]') ORDER BY n`;

const DIGESTED = [
  `SELECT path, sha256, part, part_number, size, decoders, format, layout, settings, records, standing
   FROM reading WHERE id = @reading`,
  'SELECT n, count, dictionaries, columns, contents FROM block WHERE reading = @holder ORDER BY n',
  'SELECT code, line, message, remedy FROM problem WHERE reading = @reading ORDER BY rowid',
  decodedCopyIn('chunk'),
];

type Digested = Statement<[{ reading: number; holder: number }], unknown[]>;

/** The derived index: readings, their blocks of records, and their problems. */
export class Readings {
  protected readonly db: Database;
  readonly #first: () => Statement<[number], number> | undefined;
  readonly #reused: () => Statement<[], [number, number]> | undefined;
  readonly #digestedFrames: () => Digested | undefined;
  #digested: Digested[] | undefined;
  #block: Statement<[number, number], Omit<StoredBlock, 'contents'>> | undefined;
  #contents: Statement<[number, number], Buffer | null> | undefined;

  constructor(db: Database) {
    this.db = db;
    this.#first = onLaterTable(db, () =>
      db.prepare<[number], number>('SELECT first FROM reuse WHERE reading = ?').pluck(),
    );
    this.#reused = onLaterTable(db, () =>
      db.prepare<[], [number, number]>('SELECT reading, first FROM reuse').raw(),
    );
    this.#digestedFrames = onLaterTable(db, () => this.#raw(decodedCopyIn('frame')));
  }

  /** The reading under which this one's blocks are stored: itself, unless it repeats another. */
  holderOf(reading: number): number {
    return this.#first()?.get(reading) ?? reading;
  }

  /** In file order: by capture, then as the capture lists its files. */
  published(): Reading[] {
    return this.db
      .prepare<[], ReadingRow>(
        `SELECT id, capture, path, sha256, part, part_number AS partNumber, stream, size, decoders,
                format, layout, settings, records, standing
         FROM reading WHERE capture IS NOT NULL ORDER BY capture, id`,
      )
      .all()
      .map((row) =>
        fromIndex(this.db.name, () => ({
          ...row,
          decoders: JSON.parse(row.decoders) as string[],
          layout: JSON.parse(row.layout) as unknown,
          settings: JSON.parse(row.settings) as ImportSettings,
        })),
      );
  }

  /** `holderOf` for each reading that repeats another. */
  holders(): Map<number, number> {
    return new Map(this.#reused()?.all());
  }

  /** A reading's blocks without their contents, one at a time. */
  *blocks(reading: number): Generator<Omit<StoredBlock, 'contents'>> {
    const select = (this.#block ??= this.db.prepare(
      'SELECT count, dictionaries, columns FROM block WHERE reading = ? AND n = ?',
    ));
    const holder = this.holderOf(reading);
    for (let n = 0, block = select.get(holder, 0); block; block = select.get(holder, ++n)) {
      yield block;
    }
  }

  contents(reading: number, n: number): Buffer | null {
    const select = 'SELECT contents FROM block WHERE reading = ? AND n = ?';
    this.#contents ??= this.db.prepare<[number, number], Buffer | null>(select).pluck();
    return this.#contents.get(this.holderOf(reading), n) ?? null;
  }

  problems(reading: number, limit = -1): Problem[] {
    return this.db
      .prepare<[number, number], Problem>(
        'SELECT code, line, message, remedy FROM problem WHERE reading = ? ORDER BY rowid LIMIT ?',
      )
      .all(reading, limit);
  }

  /** Covers all that the index holds of a reading, as it is stored. Journals keep these for ever. */
  digestOf(reading: number): string {
    const hash = createHash('sha256');
    this.#digested ??= DIGESTED.map((select) => this.#raw(select));
    const names = { reading, holder: this.holderOf(reading) };
    for (const select of [...this.#digested, this.#digestedFrames()]) {
      for (const row of select?.iterate(names) ?? []) {
        const blobs = row.filter((value) => Buffer.isBuffer(value));
        hash.update(
          JSON.stringify(row.map((value) => (Buffer.isBuffer(value) ? value.length : value))),
        );
        for (const blob of blobs) hash.update(blob);
      }
    }
    return hash.digest('hex');
  }

  /** By reading. */
  problemCounts(codesLeftOut: readonly string[] = []): Map<number, number> {
    const select = `SELECT reading, count(*) FROM problem
                    WHERE code NOT IN (SELECT value FROM json_each(?)) GROUP BY reading`;
    const counts = this.db.prepare<[string], [number, number]>(select).raw();
    return new Map(counts.all(JSON.stringify(codesLeftOut)));
  }

  #raw(select: string): Digested {
    return (this.db.prepare(select) as Digested).raw();
  }
}

export class WritableReadings extends Readings {
  readonly #insertReading = this.db.prepare(
    `INSERT INTO reading VALUES (NULL, NULL, @path, @sha256, @part, @partNumber, @stream, @size,
                                 @decoders, @format, 'null', @settings, 0, @standing)`,
  );
  readonly #insertBlock = this.db.prepare(
    'INSERT INTO block VALUES (@reading, @n, @count, @dictionaries, @columns, @contents)',
  );
  readonly #insertProblem = this.db.prepare('INSERT INTO problem VALUES (?, ?, ?, ?, ?)');
  readonly #finish = this.db.prepare('UPDATE reading SET layout = ?, records = ? WHERE id = ?');

  /** Starts a reading that no reader sees until `publish`. */
  begin(reading: NewReading): number {
    const decoders = JSON.stringify(reading.decoders);
    const settings = JSON.stringify(reading.settings);
    return Number(this.#insertReading.run({ ...reading, decoders, settings }).lastInsertRowid);
  }

  /** Gives a reading that was begun all that an earlier one of the same text found. */
  repeat(reading: number, earlier: Pick<Reading, 'id' | 'layout' | 'records'>): void {
    this.db.prepare('INSERT INTO reuse VALUES (?, ?)').run(reading, this.holderOf(earlier.id));
    for (const problem of this.problems(earlier.id)) this.addProblem(reading, problem);
    this.finish(reading, earlier.layout, earlier.records);
  }

  addBlock(reading: number, n: number, block: StoredBlock): void {
    this.#insertBlock.run({ ...block, reading, n });
  }

  addProblem(reading: number, { code, line, message, remedy }: Problem): void {
    this.#insertProblem.run(reading, code, line, message, remedy);
  }

  finish(reading: number, layout: unknown, records: number): void {
    this.#finish.run(JSON.stringify(layout ?? null), records, reading);
  }

  /** Makes `readings` the capture's index, in place of any that it had. */
  publish(capture: number, readings: readonly number[]): void {
    this.db.prepare('UPDATE reading SET capture = NULL WHERE capture = ?').run(capture);
    this.db
      .prepare('UPDATE reading SET capture = ? WHERE id IN (SELECT value FROM json_each(?))')
      .run(capture, JSON.stringify(readings));
  }

  unpublishAll(): void {
    this.db.exec('UPDATE reading SET capture = NULL');
  }

  discardUnpublished(): void {
    const unpublished = 'SELECT id FROM reading WHERE capture IS NULL';
    this.db.exec(`
      DELETE FROM reuse WHERE reading IN (${unpublished});
      DELETE FROM block WHERE reading IN (
        SELECT DISTINCT reading FROM block
        EXCEPT SELECT id FROM reading WHERE capture IS NOT NULL EXCEPT SELECT first FROM reuse);
      DELETE FROM problem WHERE reading IN (${unpublished});
      DELETE FROM reading WHERE capture IS NULL;
    `);
  }
}
