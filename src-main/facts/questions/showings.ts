import { fieldsOf, isJsonObject, listIn, textOf } from '../../ingest/text/json.ts';
import type { Filter } from '../../model/filter.ts';
import type { Proposition, Selection } from '../../model/proposition.ts';
import { CLAIM_MAP_ROW, valueOf, type Fields } from '../../model/record.ts';
import type { View } from '../../reader/view.ts';

/** One thing that a proposition counts, and the group in which it is counted. */
export interface Counted {
  readonly group: string;
  readonly value: string | number;
}

/** An admitted record of a needed kind, with what it shows. It may show nothing. */
export interface Showing {
  readonly row: number;
  /** Snapshots that share a series replace each other. */
  readonly series: string | undefined;
  readonly shows: readonly Counted[];
}

const NOTHING: readonly Counted[] = [];

/** The part of a filter that says what kind of evidence could settle the question. */
function neededKind({ where, kinds, has }: Filter): Filter {
  return { kinds, has, where: where?.filter(({ field }) => field === 'kind') };
}

type Shows = (row: number) => readonly Counted[] | undefined;

function countedBy(
  { distinct, per }: Proposition,
  read: (field: string) => string | undefined,
  identity: string | number,
): readonly Counted[] {
  const value = distinct ? read(distinct) : identity;
  if (value === undefined || value === '') return NOTHING;
  if (!per) return [{ group: '', value }];
  const key = read(per);
  return [{ group: key ? `key ${key}` : `owner ${read('owner') ?? ''}`, value }];
}

function showsOfRecords(view: View, proposition: Proposition, { filter }: Selection): Shows {
  const matches = view.matcher(filter);
  const fields = [proposition.distinct, proposition.per, 'owner'].filter(
    (field) => field !== undefined,
  );
  const columns = new Map(fields.map((field) => [field, view.values(field)]));
  return (row) =>
    matches(row) ? countedBy(proposition, (field) => columns.get(field)?.(row), row) : NOTHING;
}

/** A record whose list cannot be read is no evidence at all: it does not show an empty list. */
function showsOfItems(
  view: View,
  proposition: Proposition,
  { filter }: Selection,
  listField: string,
): Shows {
  const { where = [], ...others } = filter;
  const matches = view.matcher(others);
  return (row) => {
    const record = view.record(row);
    const items = listIn(valueOf(record, listField));
    if (!items || !matches(row)) return items && NOTHING;
    return items.flatMap((item, at) => {
      const fields: Fields = isJsonObject(item)
        ? fieldsOf(item)
        : { [proposition.distinct ?? 'value']: textOf(item) };
      const read = (field: string): string | undefined =>
        valueOf({ trace: {}, fields }, field) ?? valueOf(record, field);
      const passes = where.every(
        ({ field, value }) => (read(field) ?? '') === value || valueOf(record, field) === value,
      );
      return passes ? countedBy(proposition, read, `${row}.${at}`) : NOTHING;
    });
  };
}

/** `acrossOwners` makes all snapshots one series, as the naive reader does. */
export function showingsFor(
  view: View,
  proposition: Proposition,
  acrossOwners: boolean,
): Showing[] {
  const ownerOf = view.values('owner');
  const kindOf = view.values('kind');
  const showings: Showing[] = [];
  proposition.evidence.forEach((selection, at) => {
    const showsAt = selection.items
      ? showsOfItems(view, proposition, selection, selection.items)
      : showsOfRecords(view, proposition, selection);
    for (const row of view.rows(neededKind(selection.filter))) {
      if (kindOf(row) === CLAIM_MAP_ROW) continue; // Or a claim would answer its own question.
      const shows = showsAt(row);
      const owner = acrossOwners ? '' : (ownerOf(row) ?? '');
      if (shows)
        showings.push({
          row,
          shows,
          series: selection.read === 'newest' ? `${at} ${owner}` : undefined,
        });
    }
  });
  return showings;
}
