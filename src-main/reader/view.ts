import type { Contract, Rejection, Tally } from '../model/contract.ts';
import type { Filter } from '../model/filter.ts';
import type { EvidenceRecord } from '../model/record.ts';

/** What a ref or an id leads to. A rejected record gives up its ref and the reason, no more. */
export type Lookup =
  | { readonly state: 'admitted'; readonly record: EvidenceRecord }
  | { readonly state: 'rejected'; readonly ref: string; readonly reason: Rejection };

/** The case as one contract admits it: the only door to records. */
export interface View {
  /** With `before` resolved to a ref, and the owner that it implies filled in. */
  readonly contract: Contract;
  readonly admitted: number;
  readonly rejected: Tally;
  /** Admitted rows that match, in time order, then file order, undated last. Parses no record. */
  rows(filter?: Filter): Uint32Array;
  /** The record at one of `rows`. */
  record(row: number): EvidenceRecord;
  /** `rows`, as records. */
  records(filter?: Filter): Generator<EvidenceRecord>;
  /** One field of many rows, far faster than reading the records. */
  values(field: string): (row: number) => string | undefined;
  /** The admitted records with this id. Ids repeat in real files. */
  withId(id: string): EvidenceRecord[];
  /**
   * Every record in the case with this ref or id. It looks past the contract, so it serves only
   * what may: placeholders, a claim's `inadmissible` state and `cites_missing`.
   */
  lookUp(refOrId: string): Lookup[];
}
