import { z } from 'zod';
import { FINDING_LEVELS } from '../../../model/levels.ts';
import { entryOf, readRecord, readTranscript, search, type Page } from './reading.ts';
import { Mistake, type Sight } from './sight.ts';

interface Caller {
  readonly sight: Sight;
  /** Whose labels these are. */
  readonly name: string;
}

export interface Tool<Schema extends z.ZodObject = z.ZodObject> {
  readonly description: string;
  readonly input: Schema;
  readonly writes?: true;
  run(caller: Caller, input: z.output<Schema>): Promise<unknown>;
}

const tool = <Schema extends z.ZodObject>(definition: Tool<Schema>): Tool => definition;

const Words = z.string().trim().min(1).max(2000);
const Run = Words.describe("A run's owner, name, task or trial, as list_runs shows it.");
const Ref = Words.describe("A record's ref.");
const Paged = z.strictObject({
  offset: z.int().min(0).default(0),
  limit: z.int().min(1).max(200).default(50),
});

/** What people have added, such as labels and notes, may rest on hindsight, so no list has it. */
const RUN_FIELDS = [
  ...['owner', 'name', 'parent', 'project', 'agent', 'model', 'task', 'trial', 'first'],
  ...['outcome', 'reward', 'graded', 'exception', 'cause', 'messages', 'tool_calls', 'errors'],
];
const FINDING_FIELDS = ['id', 'code', 'level', 'owner', 'message', 'story', 'limit', 'refs'];
const STATEMENT_FIELDS = [
  ...['id', 'ref', 'owner', 'quote', 'about', 'state', 'reason'],
  ...['basis', 'against', 'answered_by'],
];

async function pageOf(
  sight: Sight,
  all: readonly object[],
  fields: readonly string[],
  { offset, limit }: Page,
): Promise<object> {
  const items = all
    .slice(offset, offset + limit)
    .map((item) =>
      Object.entries(item).filter(([name, value]) => fields.includes(name) && value !== null),
    );
  return {
    items: await sight.redactedExcerpts(items.map(Object.fromEntries)),
    total: all.length,
    next_offset: offset + limit < all.length ? offset + limit : null,
  };
}

const ownerIfGiven = async (sight: Sight, run?: string): Promise<string | undefined> =>
  run === undefined ? undefined : sight.ownerOf(run);

const spaced = (text: string): string => text.replace(/\s+/g, ' ');

export const TOOLS: Record<string, Tool> = {
  list_runs: tool({
    description: 'List the agent runs, with the outcome of each and the cause of each failure.',
    input: Paged,
    async run({ sight }, page) {
      const { runs } = await sight.call('runs.list', { limit: Number.MAX_SAFE_INTEGER });
      return pageOf(sight, runs, RUN_FIELDS, page);
    },
  }),

  read_transcript: tool({
    description:
      "Read a page of one run's messages, calls and results, and last its verifier's output.",
    input: Paged.extend({ run: Run }),
    run: async ({ sight }, { run, ...page }) =>
      readTranscript(sight, await sight.ownerOf(run), page),
  }),

  read_record: tool({
    description: 'Read one record at length, such as an entry that a transcript cut short.',
    input: z.strictObject({
      ref: Ref,
      from: z.int().min(0).default(0).describe("Where to start, such as an entry's continues_at."),
    }),
    run: ({ sight }, { ref, from }) => readRecord(sight, ref, from),
  }),

  search: tool({
    description: 'Find the records that hold some exact words, in any letter case.',
    input: Paged.extend({ text: Words, run: Run.optional() }),
    run: async ({ sight }, { text, run, ...page }) =>
      search(sight, text, await ownerIfGiven(sight, run), page),
  }),

  get_findings: tool({
    description:
      "List what Knowable's checks observed, incidents first. A finding decides nothing.",
    input: Paged.extend({ run: Run.optional(), level: z.enum(FINDING_LEVELS).optional() }),
    async run({ sight }, { run, level, ...page }) {
      const owner = await ownerIfGiven(sight, run);
      const { findings } = await sight.call('audit.run', { level });
      const own = findings.filter((each) => owner === undefined || each.owner === owner);
      return pageOf(sight, own, FINDING_FIELDS, page);
    },
  }),

  get_statements: tool({
    description: 'List what agents said of their own work, each with what the records show of it.',
    input: Paged.extend({ run: Run.optional() }),
    async run({ sight }, { run, ...page }) {
      const { statements } = await sight.call('statements.list', {
        owner: await ownerIfGiven(sight, run),
      });
      return pageOf(sight, statements, STATEMENT_FIELDS, page);
    },
  }),

  add_label: tool({
    description:
      "Label a run, quoting one of its records. The label is marked as a model's, and decides nothing.",
    input: z.strictObject({
      run: Run,
      name: Words.describe('Such as "cause".'),
      value: Words.describe('Such as "misread the task".'),
      ref: Ref,
      quote: Words.describe('Words that the record holds, exactly as you were shown them.'),
    }),
    writes: true,
    async run({ sight, name: by }, { run, name, value, ref, quote }) {
      const [owner, record] = [await sight.ownerOf(run), await sight.record(ref)];
      // Against the text that was shown, or a guess at a removed value could be confirmed.
      if (!spaced((await entryOf(sight, record)).text).includes(spaced(quote))) {
        throw new Mistake('quote_not_found', {
          message: 'The record does not hold those words. Nothing was labelled.',
          remedy: 'Copy the words from read_record, exactly as it gives them.',
        });
      }
      const cite = { ref: record.ref, quote: await sight.restored(quote) };
      await sight.call('label.add', { owners: [owner], name, value, cite, by, model: true });
      return { labelled: true, by, model: true };
    },
  }),
};
