import { z } from 'zod';
import { Contract } from '../../model/contract.ts';
import { rowsPassing } from '../../reader/view.ts';
import { CONVERSATION, entriesOf, failureTest } from '../../runs/transcript.ts';
import { query } from '../method.ts';

const Page = z.strictObject({
  contract: Contract.default({}),
  offset: z.int().min(0).default(0),
  limit: z.int().min(0).default(100),
});

export const transcriptMethods = {
  /** A stretch of the admitted conversation, in time order. */
  'transcript.page': query(
    Page.extend({
      show: z.enum(['conversation', 'failures', 'everything']).default('conversation'),
      search: z.string().optional(),
      /** In place of `offset`: the page that holds this ref, or the last page. */
      around: z.union([z.strictObject({ ref: z.string() }), z.literal('end')]).optional(),
      /** Longer texts are cut here. */
      characters: z.int().min(1).default(6000),
      hindsight: z.boolean().default(false),
    }),
    ({ evidence }, { contract, show, search, around, limit, characters, hindsight, ...page }) => {
      const view = evidence.under(contract);
      const { owner, integrity } = view.contract;
      const shown = hindsight ? evidence.under({ owner, integrity }) : view;
      const matching = shown.rows({ ...(show === 'everything' ? {} : CONVERSATION), search });
      const rows = show === 'failures' ? rowsPassing(matching, failureTest(shown)) : matching;

      let wanted = -1;
      if (around === 'end') wanted = rows.findLastIndex((row) => !view.rejectionOf(row));
      else if (around) wanted = rows.indexOf(shown.rows({ refs: [around.ref] })[0] ?? -1);
      const offset = wanted < 0 ? page.offset : wanted - (wanted % Math.max(limit, 1));
      return {
        owner: owner ?? null,
        total: rows.length,
        offset,
        admitted: view.admitted,
        rejected: view.rejected,
        entries: entriesOf(view, shown, rows.subarray(offset, offset + limit), characters),
      };
    },
  ),
};
