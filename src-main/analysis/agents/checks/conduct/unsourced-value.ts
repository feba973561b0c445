import { once } from '../../../../model/once.ts';
import { mayChangeAnything } from '../../runs/calls.ts';
import { briefOf } from '../../runs/delegations.ts';
import { startsMidway } from '../../runs/midway.ts';
import { idsGivenTo, type GivenId } from '../../runs/sources.ts';
import type { Call, Run, Step } from '../../runs/steps.ts';
import type { Facts } from '../../../facts/facts.ts';
import { excerpt, inQuotes } from '../../../../model/excerpt.ts';
import type { Check } from '../../../audit/check.ts';
import { agentOf, examineRuns, type RunSighting } from '../run-check.ts';
import { asked, passage, shown } from '../story.ts';

/** Marks of something that the agent was given and the log does not hold as text. */
const NOT_IN_THE_LOG =
  /\[(input_|output_)?(image|audio|video|document|file|blob)(_url)?\]|attachment:\/\/|\[(REDACTED|trimmed|not in the log)\b/i;

/** `555-0134` and `(555) 0134`, or `ab12` and `AB12`, are one value. */
const bare = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

const bareTextOf = once(({ text }: Step) => bare(text));

function hidesSomething(step: Step, next: Call): boolean {
  if (step.type !== 'call') return NOT_IN_THE_LOG.test(step.text);
  if (step.text === '') return true;
  return !step.result && (step.response === undefined || step.response !== next.response);
}

/** A guess at something to look up costs nothing, and an id that worked may have had a source. */
function isCostly(call: Call): boolean {
  const { meaning, result } = call;
  return meaning.does === 'effect' || (mayChangeAnything(call) && result?.outcome === 'error');
}

function sightingsIn(facts: Facts, run: Run): RunSighting[] {
  const brief = briefOf(run);
  // A log that starts in the middle has lost what the agent was told.
  if (!brief || startsMidway(run) || brief.position > (run.calls[0]?.position ?? 0)) return [];
  const met = new Set<string>();
  return run.calls.flatMap((call) => {
    const fresh = idsGivenTo(call).filter(({ value }) => !met.has(value) && met.add(value));
    const earlier = fresh.length > 0 ? run.steps.slice(0, call.position) : [];
    const isHeld = ({ value }: GivenId): boolean =>
      earlier.findLast(({ text }) => text.includes(value)) !== undefined ||
      earlier.some((step) => bareTextOf(step).includes(bare(value)));
    const unsourced = fresh.filter((each) => !isHeld(each));
    if (unsourced.length === 0 || earlier.some((step) => hidesSomething(step, call))) return [];
    const values = unsourced
      .map(({ name, value }) => `${name} ${inQuotes(excerpt(value, 80))}`)
      .join(' and ');
    const hasAllItRead = facts.records(run, 'system_prompt');
    const unlogged = hasAllItRead
      ? ''
      : ', unless its system prompt did, which this log does not record';
    const message = `${agentOf(run)} called ${call.tool} with ${values}, which nothing that it could read before holds${unlogged}.`;
    return {
      at: call,
      level: hasAllItRead && isCostly(call) ? 'incident' : 'notice',
      context: [brief],
      subject: unsourced[0]?.value,
      message,
      story: [...asked(run, call), ...shown(call), ...passage('outcome', call.result)],
    };
  });
}

export const unsourcedValue: Check = {
  code: 'unsourced_value',
  title: 'An id that the agent had from nowhere',
  noticeTitle: 'An id whose source the log does not show',
  limit:
    "The value may come from a system prompt or a tool's description that the log lacks, or be one that the agent was free to choose.",
  run: ({ facts }) => examineRuns(facts, (run) => sightingsIn(facts, run)),
};
