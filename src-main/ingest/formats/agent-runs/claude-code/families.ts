import { glimpsesOf, OPENING_BYTES } from '../../../../model/bytes.ts';
import { partitionPoint } from '../../../../model/partition-point.ts';
import { sortedTogether } from '../../../../model/sorted-together.ts';
import type { Source } from '../../../format.ts';
import { hashOfLineId, LineIds } from '../../../text/line-ids.ts';

/** A sighting is an id's hash in 40 bits, and then its file's place in 24. */
const PLACE_BITS = 24n;

function idHashesIn(source: Source): Float64Array {
  if (source.seen?.lineIds) return source.seen.lineIds;
  const ids = new LineIds();
  for (const piece of glimpsesOf(source, OPENING_BYTES)) ids.add(piece);
  return ids.hashes;
}

/**
 * Groups transcripts that share a line, each group in the capture's order. Nothing is parsed: a
 * false kinship costs time, and changes no result.
 */
export class Families {
  readonly #families = new Map<Source, Source[]>();
  readonly #places = new Map<Source, number>();
  readonly #sources: Source[] = [];
  /** In order. A map of millions of ids would take four times the room. */
  readonly #sightings: BigUint64Array;

  constructor(sources: Iterable<Source>) {
    const byFile = Array.from(sources, (source, place) => {
      this.#sources.push(source);
      this.#places.set(source, place);
      this.#families.set(source, [source]);
      return BigUint64Array.from(
        idHashesIn(source),
        (hash) => (BigInt(hash) << PLACE_BITS) | BigInt(place),
      );
    });
    this.#sightings = sortedTogether(BigUint64Array, byFile);
    for (let at = 1; at < this.#sightings.length; at++)
      if (this.#hashAt(at) === this.#hashAt(at - 1))
        this.#unite(this.#sourceAt(at - 1), this.#sourceAt(at));
  }

  /** Itself among them. */
  of(source: Source): readonly Source[] {
    return this.#families.get(source) ?? [];
  }

  /** The transcripts that may hold the line with this uuid. */
  holding(uuid: string): readonly Source[] {
    const [hash, { length }] = [BigInt(hashOfLineId(uuid)), this.#sightings];
    const first = partitionPoint(length, (at) => this.#hashAt(at) < hash);
    return first < length && this.#hashAt(first) === hash ? this.of(this.#sourceAt(first)) : [];
  }

  #hashAt(at: number): bigint {
    return (this.#sightings[at] ?? 0n) >> PLACE_BITS;
  }

  #sourceAt(at: number): Source {
    const place = BigInt.asUintN(Number(PLACE_BITS), this.#sightings[at] ?? 0n);
    return this.#sources[Number(place)] as Source;
  }

  #unite(one: Source, other: Source): void {
    const [a = [], b = []] = [this.#families.get(one), this.#families.get(other)];
    if (a === b) return;
    const [larger, smaller] = a.length >= b.length ? [a, b] : [b, a];
    for (const member of smaller) {
      larger.push(member);
      this.#families.set(member, larger);
    }
    larger.sort((x, y) => (this.#places.get(x) ?? 0) - (this.#places.get(y) ?? 0));
  }
}
