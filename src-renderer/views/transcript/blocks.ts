import type { TranscriptEntry } from '../../../src-main/analysis/agents/transcript/transcript.ts';
import { dayOf } from '../../../src-main/model/time.ts';
import { counted } from '../../ui/format.ts';

/** One entry that stands by itself, or a stretch of tool calls that can fold to a line. */
export interface Block {
  /** That of its first entry. */
  readonly ref: string;
  readonly entries: TranscriptEntry[];
  readonly isWork: boolean;
  /** Set where a day begins. */
  readonly day: string | undefined;
  /** A mark that holds for a stretch of the conversation is explained once, where it begins. */
  readonly opensContext: TranscriptEntry['context'];
}

export function kindOf(entry: TranscriptEntry | undefined): string {
  return entry?.inherited_kind ?? entry?.kind ?? '';
}

/** Messages, plans and briefs are what a reader follows. The rest is the work between them. */
function isWork(entry: TranscriptEntry): boolean {
  const isRead = entry.form?.type === 'plan' || entry.form?.type === 'brief';
  return kindOf(entry) === 'message'
    ? entry.context === 'harness' || entry.text.trim() === ''
    : !isRead;
}

export function blocksOf(entries: readonly TranscriptEntry[]): Block[] {
  const blocks: Block[] = [];
  let today: string | undefined;
  let context: TranscriptEntry['context'] = null;
  for (const entry of entries) {
    const [last, day] = [blocks.at(-1), dayOf(entry.available_at) ?? today];
    const own: TranscriptEntry['context'] = entry.context === 'harness' ? context : entry.context;
    const isAlike =
      day === today && own === context && entry.rejection === last?.entries[0]?.rejection;
    if (last?.isWork && isWork(entry) && isAlike) last.entries.push(entry);
    else {
      blocks.push({
        ref: entry.ref,
        entries: [entry],
        isWork: isWork(entry),
        day: day === today ? undefined : day,
        opensContext: own === context ? null : own,
      });
    }
    [today, context] = [day, own];
  }
  return blocks;
}

/** What a folded stretch holds: its one call, or how often each tool was called. */
export function foldedLine(entries: readonly TranscriptEntry[]): { title: string; gist: string } {
  const calls = entries.filter((entry) => /^(tool|hosted)_call$/.test(kindOf(entry)));
  const spoken = entries.filter((entry) => kindOf(entry) !== 'message' || entry.text.trim() !== '');
  const [only, second] = calls;
  if (only && !second) return { title: only.tool ?? 'A call', gist: only.gist };
  if (spoken.length > 0 && spoken.every((entry) => kindOf(entry) === 'reasoning'))
    return { title: 'Reasoning', gist: spoken.find(({ text }) => text !== '')?.gist ?? '' };
  const named = Map.groupBy(only ? calls : entries, (entry) =>
    only
      ? (entry.tool ?? 'tool')
      : [entry.tool, kindOf(entry).replace(/^tool_/, '')].join(' ').trim(),
  );
  return {
    title: only ? counted(calls.length, 'call') : counted(entries.length, 'entry', 'entries'),
    gist: Array.from(named, ([name, { length }]) =>
      length > 1 ? `${name} ×${length}` : name,
    ).join(', '),
  };
}
