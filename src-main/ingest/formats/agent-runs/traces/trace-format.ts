import type { Problem } from '../../../../model/problem.ts';
import { UNDATED } from '../../../../model/time.ts';
import {
  problem,
  type Reached,
  type ReadContext,
  type ReadItem,
  type Source,
} from '../../../format.ts';
import { JsonNode } from '../../../text/json-node.ts';
import { lineFinder } from '../../../text/lines.ts';
import type { RunFormat } from '../run-format.ts';
import { RunLog } from '../run-log.ts';
import type { Found, Labels } from './step.ts';
import { readTrace } from './trace.ts';

/** A bare node is a value that holds no step. */
export type Finding = Found | Labels | Problem | JsonNode;

export interface TraceDialect extends Omit<RunFormat, 'read' | 'recognises'> {
  recognises(source: Source): boolean;
  findIn(source: Source): Iterable<Finding>;
}

const STEPS_BETWEEN_REPORTS = 256;

type InFile<T> = T & { readonly source: Source };

interface Trace {
  readonly id: string;
  readonly steps: Map<string, InFile<Found>>;
  readonly labels: InFile<Labels>[];
  /** What reading it for one file gave of the others', until each has taken its own. */
  readonly waiting: Map<Source, ReadItem[]>;
  isRun?: boolean;
}

interface FileOfSteps {
  readonly traces: Set<Trace>;
  readonly others: (Problem | JsonNode)[];
  repeats: number;
}

/** A way to parse `node` again, so that a large file need not be held meanwhile. */
export function bookmark(source: Source, { span, line }: JsonNode): () => JsonNode {
  return () => {
    const text = source.read(span.start, span.end);
    const lineIn = lineFinder(text);
    const window = { text, offset: span.start, lineAt: (at: number) => line + lineIn(at) - 1 };
    return JsonNode.parse(window) as JsonNode;
  };
}

function gather(
  dialect: TraceDialect,
  sources: readonly Source[],
  reached?: Reached,
): Map<Source, FileOfSteps> {
  const traces = new Map<string | Source, Trace>();
  let seen = 0;
  const gatherFile = (source: Source): FileOfSteps => {
    const file: FileOfSteps = { traces: new Set(), others: [], repeats: 0 };
    for (const found of dialect.findIn(source)) {
      if (seen++ % STEPS_BETWEEN_REPORTS === 0) reached?.(source);
      if (!('traceId' in found)) {
        file.others.push(found);
        continue;
      }
      // Steps that name no trace are one run for each file.
      const [id, key] = [found.traceId, found.traceId || source];
      const trace: Trace = traces.get(key) ?? {
        id,
        steps: new Map(),
        labels: [],
        waiting: new Map(),
      };
      traces.set(key, trace);
      file.traces.add(trace);
      if ('readLabels' in found) trace.labels.push({ ...found, source });
      else file.repeats += Number(addStep(trace, { ...found, source }));
    }
    return file;
  };
  return new Map(sources.map((source) => [source, gatherFile(source)]));
}

/** True if it was there already. An exporter that retries sends a batch twice. */
function addStep({ steps }: Trace, step: InFile<Found>): boolean {
  const key = `${step.id || steps.size} ${step.start?.seconds}.${step.start?.nanos} ${step.name}`;
  const known = steps.get(key);
  if (!known || (!known.end && step.end)) steps.set(key, step);
  return known !== undefined;
}

/** A trace in several files is read once, as a whole, when the first of them is. */
function* itemsOf(trace: Trace, source: Source, log: RunLog): Generator<ReadItem> {
  const waiting = trace.waiting.get(source);
  if (waiting && trace.waiting.delete(source)) return yield* waiting;
  trace.waiting.clear();
  function* handOut(to: Source): Generator<ReadItem> {
    if (to === source) return yield* log.take();
    const items = trace.waiting.get(to) ?? [];
    trace.waiting.set(to, items);
    for (const item of log.take()) items.push(item);
  }
  const owner = trace.id || log.defaultOwner;
  const reading = readTrace(log, owner, [...trace.steps.values()]);
  let next = reading.next();
  for (; !next.done; next = reading.next()) yield* handOut(next.value.source);
  trace.isRun = next.value;
  for (const labels of trace.labels) {
    log.outcome({ ...labels.readLabels(), owner });
    yield* handOut(labels.source);
  }
}

function notUnderstood(silent: readonly Trace[], total: number): ReadItem {
  const names = new Set(silent.flatMap(({ steps }) => [...steps.values()].map(({ name }) => name)));
  const examples = [...names].slice(0, 3).map((name) => `"${name.slice(0, 60)}"`);
  const which = total === 1 ? 'Its trace has' : `${silent.length} of its ${total} traces have`;
  return problem({
    code: 'spans_not_a_run',
    line: null,
    message: `${which} no message and no tool call in a convention that Knowable knows, so no run is made of spans such as ${examples.join(', ')}. They are kept as records.`,
    remedy:
      "If an agent wrote them, export them with OpenTelemetry's GenAI or OpenInference attributes, and with the capture of content switched on.",
  });
}

function repeated(count: number): ReadItem {
  return problem({
    code: 'repeated_spans',
    line: null,
    message: `${count} of its spans repeat others in this import. Each is counted once.`,
    remedy: 'Nothing needs doing: an exporter that retries sends a batch again.',
  });
}

/** A format whose files hold the steps of traces, in any order and spread over any of them. */
export function traceFormat(dialect: TraceDialect): RunFormat {
  const survey = (sources: readonly Source[], reached: Reached): Map<Source, FileOfSteps> =>
    gather(dialect, sources.filter(dialect.recognises), reached);
  return {
    ...dialect,
    readsTogether: true,
    *read(source: Source, context: ReadContext) {
      const log = new RunLog(source, context);
      const file = context.survey(survey).get(source) ?? gather(dialect, [source]).get(source);
      const { traces, others, repeats } = file as FileOfSteps;
      for (const trace of traces) yield* itemsOf(trace, source, log);
      for (const other of others) {
        if (other instanceof JsonNode) {
          const at = { node: other, owner: log.defaultOwner, time: UNDATED };
          log.entry({ ...at, fields: other.fields() }, other.keys[0] ?? '');
        } else log.problem(other);
      }
      yield* log.take();
      const silent = [...traces].filter(({ isRun }) => !isRun);
      if (silent.length > 0) yield notUnderstood(silent, traces.size);
      if (repeats > 0) yield repeated(repeats);
    },
  };
}
