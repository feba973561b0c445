import type { Source } from '../../format.ts';
import { JsonNode } from '../../text/json-node.ts';
import { jsonObjectsOf, sampleOf } from '../../text/json-values.ts';
import { withoutEmpty } from './log-input.ts';
import { toolMessageIn } from './traces/returned.ts';
import { isGraphNode, type Found, type Labels, type Role, type Step } from './traces/step.ts';
import { bookmark, traceFormat, type Finding } from './traces/trace-format.ts';
import { utcTime } from './traces/utc-time.ts';
import { saidIn } from './traces/utterances.ts';

const HINT = /"(run_type|dotted_order)"\s*:/;
const LISTS = ['runs', 'post', 'patch', 'child_runs'];
/** Added once the trace is over, whichever run they stand on. */
const LABELS = ['feedback_stats', 'feedback', 'reference_outputs'];

/** The SDK logs a run twice: a `post` as it starts and a `patch` as it ends. An export has one. */
type Writings = readonly JsonNode[];

const idOf = (run: JsonNode): string => run.get('id', 'run_id').text;
const isRun = (run: JsonNode): boolean =>
  idOf(run) !== '' &&
  ['run_type', 'dotted_order', 'operation', 'end_time'].some((key) => run.has(key));

/** A table may have a column called `run_type` too. */
function isTyped(run: JsonNode): boolean {
  const isKnown = /^(chain|llm|tool|retriever|embedding|prompt|parser)$/i.test(
    run.get('run_type').text,
  );
  return (
    isKnown && ['inputs', 'dotted_order', 'parent_run_id', 'extra'].some((key) => run.has(key))
  );
}

function runsIn(value: JsonNode): JsonNode[] {
  const inner = value.isList ? value.items : LISTS.flatMap((key) => value.get(key).items);
  return [...(isRun(value) ? [value] : []), ...inner.flatMap(runsIn)];
}

/** The last that was written of a member. */
function member(writings: Writings, ...keys: string[]): JsonNode {
  const all = writings.map((run) => run.get(...keys));
  return all.findLast((node) => node.exists) ?? (all[0] as JsonNode);
}

function roleOf(writings: Writings): Role {
  const [type, name] = [member(writings, 'run_type').text, member(writings, 'name').text];
  const metadata = member(writings, 'extra').get('metadata');
  if (/^(llm|chat_model)$/i.test(type)) return 'model';
  if (/^tool$/i.test(type)) return 'tool';
  if (/^retriever$/i.test(type)) return 'aside';
  if (isGraphNode(name, metadata)) return 'node';
  return name === 'AgentExecutor' || name === metadata.get('lc_agent_name').text
    ? 'agent'
    : 'other';
}

/** A value that is no object is logged under the one key `output`. */
function outputOf(outputs: JsonNode): JsonNode {
  if (outputs.keys.length > 1) return outputs;
  return outputs.keys.length === 0 || outputs.has('output') ? outputs.get('output') : outputs;
}

function stepOf(writings: Writings): Step {
  const role = roleOf(writings);
  const [inputs, outputs] = [member(writings, 'inputs'), member(writings, 'outputs')];
  const [error, output] = [
    member(writings, 'error'),
    role === 'tool' ? outputOf(outputs) : outputs,
  ];
  const ended = writings.findLast((run) => run.get('end_time').exists);
  const callIds = [member(writings, 'extra'), toolMessageIn(output)];
  const hasFailed = error.text !== '' || member(writings, 'status').text === 'error';
  const textOf = (key: string): string => member(writings, key).text;
  return {
    opening: {
      node: member(writings.slice(0, 1), 'name', 'id', 'run_id'),
      writtenTime: member(writings, 'start_time'),
      input: inputs.exists ? inputs : undefined,
      callId: callIds.map((holder) => holder?.get('tool_call_id').text).find(Boolean) ?? '',
      actor: '',
      service: '',
      model:
        role === 'model' ? member(writings, 'extra').get('metadata').get('ls_model_name').text : '',
      fields: withoutEmpty({
        name: textOf('name'),
        type: textOf('run_type'),
        trace_id: textOf('trace_id'),
        span_id: idOf(writings[0] as JsonNode),
        parent_span_id: textOf('parent_run_id'),
      }),
    },
    ending: ended && {
      node: ended,
      writtenTime: ended.get('end_time'),
      output,
      failure: hasFailed ? error.text : undefined,
      fields: () =>
        Object.assign(
          {},
          ...writings.map((run) => withoutEmpty(run.fields('child_runs', ...LABELS))),
        ),
    },
    utterances: (side) => saidIn(side === 'input' ? inputs : outputs, side, role === 'model'),
  };
}

function labelsOf(traceId: string, again: () => Writings): Labels {
  const readLabels: Labels['readLabels'] = () => {
    const writings = again();
    const labels = ['name', ...LABELS].map((key) => [key, member(writings, key).text]);
    return { node: member(writings, ...LABELS), fields: withoutEmpty(Object.fromEntries(labels)) };
  };
  return { traceId, readLabels };
}

function outlineOf(again: () => Writings): Found & { readonly hasLabels: boolean } {
  const writings = again();
  return {
    traceId: member(writings, 'trace_id').text,
    id: idOf(writings[0] as JsonNode),
    parentId: member(writings, 'parent_run_id').text,
    role: roleOf(writings),
    name: member(writings, 'name').text,

    start: utcTime(member(writings, 'start_time')),
    end: utcTime(member(writings, 'end_time')),
    hasLabels: !/^(\{\}|\[\])?$/.test(member(writings, ...LABELS).text),
    read: readerOf(again),
  };
}

const readerOf = (again: () => Writings) => (): Step => stepOf(again());

function* findIn(source: Source): Generator<Finding> {
  const written = new Map<string, (() => JsonNode)[]>();
  for (const item of jsonObjectsOf(source)) {
    const runs = item instanceof JsonNode ? runsIn(item) : [];
    if (runs.length === 0) yield item;
    for (const run of runs)
      written.set(idOf(run), [...(written.get(idOf(run)) ?? []), bookmark(source, run)]);
  }
  const runs = new Map(
    written.entries().map(([id, bookmarks]) => {
      const again = (): Writings => bookmarks.map((read) => read());
      return [id, { again, outline: outlineOf(again) }];
    }),
  );
  // A trace has the id of its root, which early SDKs leave unsaid.
  const traceOf = ({ id, parentId, traceId }: Found, steps = 0): string => {
    const parent = steps < 1000 ? runs.get(parentId)?.outline : undefined;
    return traceId || (parent ? traceOf(parent, steps + 1) : parentId || id);
  };
  for (const { again, outline } of runs.values()) {
    const traceId = traceOf(outline);
    yield { ...outline, traceId };
    if (outline.hasLabels) yield labelsOf(traceId, again);
  }
}

/** Defined in langchain-ai/langsmith-sdk: `python/langsmith/schemas.py`. */
export const langsmithFormat = traceFormat({
  id: 'langsmith',
  version: 2,
  label: 'LangSmith runs',
  records: ['times', 'system_prompt', 'reasoning', 'sub_agents', 'outcome'],
  recognises: (source) => sampleOf(source, HINT).flatMap(runsIn).some(isTyped),
  findIn,
});
