import type { Filter } from '../../../src-main/model/filter.ts';
import type { Params } from '../../state/route.ts';

function parsed(json = '{}'): Filter {
  try {
    return { ...(JSON.parse(json) as Filter) };
  } catch {
    return {};
  }
}

/** The table's filter, from the address. Other views link by `search` or `path` alone. */
export function filterOf({ filter, search, path }: Params): Filter {
  return { ...parsed(filter), ...(search && { search }), ...(path !== undefined && { path }) };
}

export function paramsOf({ search, path, where, ...rest }: Filter): Params {
  const filter = JSON.stringify({ ...rest, where: where?.length ? where : undefined });
  return { search: search || undefined, path, filter: filter === '{}' ? undefined : filter };
}

interface Condition {
  readonly label: string;
  readonly value: string;
  /** The filter once this condition is taken off. */
  readonly without: Filter;
}

/** Every part of a filter but its search and its tag, which have their own controls. */
export function conditionsOf(filter: Filter): Condition[] {
  const { where = [], kinds, has, path, refs } = filter;
  const part = (key: keyof Filter, label: string, value: string | undefined): Condition[] =>
    value === undefined ? [] : [{ label, value, without: { ...filter, [key]: undefined } }];
  return [
    ...part('path', 'source is', path),
    ...part('kinds', 'kind is', kinds?.join(' or ')),
    ...part('has', 'has', has),
    ...part('refs', 'one of', refs && `${refs.length} chosen`),
    ...where.map(({ field, value }, at) => ({
      label: `${field} is`,
      value: value || '(empty)',
      without: { ...filter, where: where.toSpliced(at, 1) },
    })),
  ];
}
