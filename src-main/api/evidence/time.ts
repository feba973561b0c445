import { z } from 'zod';
import { Contract } from '../../model/contract.ts';
import { axisOf } from '../../reader/axis.ts';
import { timelineOf } from '../../reader/timeline.ts';
import { rowsPassing } from '../../reader/view.ts';
import { query } from '../method.ts';
import { presentBriefly } from './present.ts';

export const timeMethods = {
  /** All that the contract bar shows. */
  'contract.summary': query(
    z.strictObject({ contract: Contract.default({}) }),
    ({ evidence }, { contract }) => {
      const view = evidence.under(contract);
      return {
        contract: view.contract,
        admitted: view.admitted,
        rejected: view.rejected,
        axis: axisOf(evidence, view),
      };
    },
  ),

  'owner.list': query(
    z.strictObject({ search: z.string().default(''), limit: z.int().min(1).default(500) }),
    ({ evidence }, { search, limit }) => {
      const owners = evidence.owners.filter((owner) =>
        owner.toLowerCase().includes(search.toLowerCase()),
      );
      return {
        total: owners.length,
        owners: owners.sort(new Intl.Collator('en', { numeric: true }).compare).slice(0, limit),
      };
    },
  ),

  'timeline.view': query(
    z.strictObject({
      contract: Contract.default({}),
      laneBy: z.enum(['actor', 'kind', 'owner']).default('kind'),
      from: z.number().optional(),
      to: z.number().optional(),
      buckets: z.int().min(1).max(2000).default(200),
      hindsight: z.boolean().default(false),
    }),
    ({ evidence }, { contract, ...window }) => {
      const view = evidence.under(contract);
      const timeline = timelineOf(evidence, view, window);
      if (!timeline) return null;
      const shown = window.hindsight ? evidence.naive() : view;
      const marks = timeline.marks?.map(({ row, ...mark }) => {
        const { id, kind, status } = mark.lane === null ? {} : shown.record(row).trace;
        return {
          ...mark,
          ref: view.ref(row),
          id: id ?? null,
          kind: kind ?? null,
          status: status ?? null,
        };
      });
      return { ...timeline, marks: marks ?? null };
    },
  ),

  /** What the contract admits that it did not yet admit at the cutoff `since`. */
  'timeline.between': query(
    z.strictObject({
      contract: Contract.default({}),
      since: z.string(),
      limit: z.int().min(0).default(100),
    }),
    ({ evidence }, { contract, since, limit }) => {
      const now = evidence.under(contract);
      const then = evidence.under({ ...now.contract, cutoff: since });
      const rows = rowsPassing(now.rows(), (row) => then.rejectionOf(row) !== undefined);
      return {
        total: rows.length,
        records: Array.from(rows.subarray(0, limit), (row) => presentBriefly(now.record(row))),
      };
    },
  ),
};
