import { CLAIM_MAP_ROW } from '../../../model/record.ts';
import { Refusal } from '../../../model/refusal.ts';
import { UNDATED } from '../../../model/time.ts';
import type { Format } from '../../format.ts';
import { isNamedAsTable } from '../tables/csv-table.ts';
import { CLAIM_MAP_FORMAT, isClaimMap, LARGEST_MAP_BYTES, mappingOf } from './columns.ts';
import { readClaimMap, tableOf } from './read.ts';

/** Its rows are records, so that they can be seen. They have no id, owner or time of their own. */
const claimMapFormat: Format = {
  id: CLAIM_MAP_FORMAT,
  label: 'Claim map',
  version: 2,
  recognises(source, { settings }) {
    const isTable = isNamedAsTable(source) || /\.txt$/i.test(source.path);
    if (!isTable || source.size > LARGEST_MAP_BYTES) return false;
    try {
      return isClaimMap(mappingOf(tableOf(source, settings).names, settings), settings);
    } catch (error) {
      if (error instanceof Refusal) return false;
      throw error;
    }
  },
  *read(source, { settings }) {
    const { mapping, headings, rows, claims, problems } = readClaimMap(source, settings);
    yield { type: 'layout', layout: { claimColumns: mapping, headings, claims: claims.length } };
    for (const { span, line, fields } of rows)
      yield { type: 'record', span, line, fields, time: UNDATED, trace: { kind: CLAIM_MAP_ROW } };
    yield* problems;
  },
};

export const claimFormats: readonly Format[] = [claimMapFormat];
