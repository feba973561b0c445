import type { ImportSettings } from '../../../model/import-settings.ts';
import { Refusal } from '../../../model/refusal.ts';
import { mappedColumnsOf } from './layout.ts';
import { columnNamed, MAPPABLE_FIELDS, mappableField } from './mapping.ts';
import { quoted } from './notes.ts';

export const CLAIM_FIELDS = [
  'claim_id',
  'claim',
  'evidence',
  'relation',
  'limit',
  'owner',
  'cutoff',
];
const LISTED_COLUMNS = 30;

export function checkMappedFields(map: ImportSettings['map'] = {}): void {
  const unknown = Object.keys(map).find(
    (field) => mappableField(field) === undefined && !CLAIM_FIELDS.includes(field),
  );
  if (unknown === undefined) return;
  throw new Refusal('unknown_field', {
    message: `${quoted(unknown)} is not a field that a column can be mapped to.`,
    remedy: `Write --map FIELD=COLUMN, where FIELD is one of: ${MAPPABLE_FIELDS.join(', ')}; or for a claim map: ${CLAIM_FIELDS.join(', ')}.`,
  });
}

/** A mapping applies to the tables that have its column. One that applies to none is a mistake. */
export function checkMappedColumns(
  readings: readonly { settings: ImportSettings; layout: unknown }[],
): void {
  const tables = readings.flatMap(({ layout }) => mappedColumnsOf(layout) ?? []);
  const stated = [...new Set(readings.map(({ settings }) => settings.map))];
  for (const [field, column] of stated.flatMap((map) => Object.entries(map ?? {}))) {
    if (column === '' || tables.some(({ columns }) => columnNamed(columns, column))) continue;
    const names = [...new Set(tables.flatMap(({ columns }) => columns))].filter(Boolean);
    const listed = names.slice(0, LISTED_COLUMNS).map(quoted).join(', ');
    throw new Refusal('unknown_column', {
      message: `${field} is mapped to the column ${quoted(column)}, which no table here has. Nothing was changed.`,
      remedy: listed
        ? `Choose one of: ${listed}${names.length > LISTED_COLUMNS ? ', …' : '.'}`
        : 'None of these files is a table, so leave out --map.',
    });
  }
}
