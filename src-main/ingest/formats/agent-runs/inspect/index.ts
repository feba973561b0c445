import type { Fields } from '../../../../model/record.ts';
import { UNDATED } from '../../../../model/time.ts';
import type { ReadItem, ReadProblem, Source } from '../../../format.ts';
import { notAnObject } from '../../../text/json-faults.ts';
import { JsonNode } from '../../../text/json-node.ts';
import { jsonObjectsOf, opensWithHint, sampleOf } from '../../../text/json-values.ts';
import type { RunFormat } from '../run-format.ts';
import { RunLog } from '../run-log.ts';
import { savedAgain } from '../saved-again.ts';
import { attachmentResolver } from './events.ts';
import { SampleReader } from './sample.ts';

const HEADER =
  /^\s*\{(?=\s*"(version|status|eval)"\s*:)(?=[^]*?"eval"\s*:\s*\{)(?=[^]*?"run_id"\s*:)/;
/** Another tool may have saved the keys in another order. */
const HEADER_LAST = /^\s*\{[^]*?"samples"\s*:\s*\[/;

interface Sample {
  readonly node: JsonNode;
  /** Its owner, unless a later attempt took its place. */
  readonly name: string;
  readonly about: { name: string; task: string; agent: string; model: string };
}

/** The header covers every sample and holds the results, so it has no owner and no time. */
function headerRecord(header: JsonNode, id: string): ReadItem {
  return {
    type: 'record',
    span: header.span,
    line: header.line,
    time: UNDATED,
    trace: { id, kind: 'evaluation' },
    fields: header.fields('samples', 'reductions'),
  };
}

/** A log's header and samples, whether it holds them in one object or one a line. */
function* partsOf(source: Source, unnamed: string): Generator<Sample | ReadItem> {
  let [run, task, agent, model] = [unnamed, '', '', ''];
  const asSample = (node: JsonNode): Sample | ReadProblem => {
    const id = node.get('id').text;
    const [epoch, sample] = [node.get('epoch').text || '1', `${task || run}/${id}`];
    const shown = epoch === '1' ? sample : `${sample}, epoch ${epoch}`;
    const about = { name: shown, task: sample, agent, model };
    return node.isObject ? { node, name: `${run}/${id}/${epoch}`, about } : notAnObject(node);
  };
  for (const item of jsonObjectsOf(source)) {
    if (!(item instanceof JsonNode)) yield item;
    else if (!item.has('eval')) yield asSample(item);
    else {
      // The tasks of one invocation share a run id, and their samples are numbered alike.
      const ids = ['run_id', 'task_id'].map((key) => item.get('eval').get(key).text);
      run = ids.filter(Boolean).join('-') || run;
      task = item.get('eval').get('task').text;
      agent =
        item.get('eval').get('solver').text ||
        (item.get('plan').get('steps').items.at(-1)?.get('solver').text ?? '');
      model = item.get('eval').get('model').text;
      yield headerRecord(item, run);
      for (const sample of item.get('samples').eachItem()) yield asSample(sample);
    }
  }
}

function attemptsIn(source: Source, unnamed: string): Map<string, number> {
  const attempts = new Map<string, number>();
  for (const part of partsOf(source, unnamed))
    if ('node' in part) attempts.set(part.name, (attempts.get(part.name) ?? 0) + 1);
  return attempts;
}

/** A sample that was run again is there once for each attempt, and Inspect reads the last. */
function setApart(log: RunLog, { node, name }: Sample): string {
  const owner = log.unique(`${name}~superseded`);
  log.problem({
    code: 'superseded_sample',
    line: node.line,
    message: `The sample ${name} was run again. This earlier attempt is kept apart, as ${owner}.`,
    remedy: 'Nothing needs doing. Whatever that attempt did to the world outside still happened.',
  });
  return owner;
}

function* readSample(log: RunLog, { node }: Sample, owner: string): Generator<ReadItem> {
  new SampleReader(log, node, owner).read();
  const resolve = attachmentResolver(node);
  const resolved = (fields: Fields): Fields =>
    Object.fromEntries(Object.entries(fields).map(([name, text]) => [name, resolve(text)]));
  for (const item of log.take())
    yield item.type === 'record' ? { ...item, fields: resolved(item.fields) } : item;
}

/** Defined in UKGovernmentBEIS/inspect_ai: `src/inspect_ai/log/_log.py`. */
export const inspectFormat: RunFormat = {
  id: 'inspect',
  version: 3,
  label: 'Inspect log',
  records: [
    'times',
    'permissions',
    'denials',
    'system_prompt',
    'reasoning',
    'sub_agents',
    'compactions',
    'outcome',
  ],
  recognises: (source) =>
    opensWithHint(source, HEADER) ||
    sampleOf(source, HEADER_LAST).some((log) => log.get('eval').has('run_id')),
  *read(source, context) {
    // Converting a log reorders its samples, and so which of two equal ids gets `#2`.
    yield savedAgain('by_content');
    const log = new RunLog(source, context);
    const attemptsLeft = attemptsIn(source, log.defaultOwner);
    const superseded: Sample[] = [];
    for (const part of partsOf(source, log.defaultOwner)) {
      if (!('node' in part)) yield part;
      else {
        const left = (attemptsLeft.get(part.name) ?? 1) - 1;
        attemptsLeft.set(part.name, left);
        if (left > 0) superseded.push(part);
        else {
          log.describe(part.name, part.about);
          yield* readSample(log, part, part.name);
        }
      }
    }
    // These come last, so that an id which both attempts use names the one that counts.
    for (const sample of superseded) yield* readSample(log, sample, setApart(log, sample));
  },
};
