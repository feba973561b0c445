import { looseName } from '../../../../model/record.ts';
import { utterancesOf } from './messages.ts';
import { agentMarkOf, attribute, toolMarkOf, type TraceSpan } from './spans.ts';

/** Whose work a span is. */
interface Scope {
  /** The span that started the sub-agent; empty for the run itself. */
  readonly subAgent: string;
  readonly agent: string;
}

interface Link {
  readonly parentId: string;
  /** Set on a span that starts an agent. */
  readonly agent: string;
}

interface Trace {
  readonly links: Map<string, Link>;
  /** The scope of each span's children. */
  readonly scopes: Map<string, Scope>;
  hasToolSpans: boolean;
  hasModelMessages: boolean;
}

const WHOLE_RUN: Scope = { subAgent: '', agent: '' };

export function agentNameOf(span: TraceSpan): string {
  const stated = attribute(span, 'gen_ai.agent.name', 'agent.name')?.text;
  return stated ?? (agentMarkOf(span) ? span.name.replace(/^invoke_agent\s*/, '') : '');
}

/** An agent under one of another name is a sub-agent. Under its own name it is only wrapped. */
function enter(outer: Scope, spanId: string, { agent }: Link): Scope {
  if (agent === '') return outer;
  const isSubAgent = outer.agent !== '' && looseName(outer.agent) !== looseName(agent);
  return { agent, subAgent: isSubAgent ? `${agent}-${spanId}` : outer.subAgent };
}

/** What a first pass learns of each trace: children are usually written before their parents. */
export class Ancestry {
  readonly #traces = new Map<string, Trace>();

  note(span: TraceSpan): void {
    const trace = this.traceOf(span);
    const isAgent = agentMarkOf(span) !== undefined;
    const agent = isAgent ? agentNameOf(span) : '';
    trace.links.set(span.spanId, { parentId: span.parentId, agent });
    trace.hasToolSpans ||= toolMarkOf(span) !== undefined;
    trace.hasModelMessages ||= !isAgent && utterancesOf(span, 'input').length > 0;
  }

  traceOf({ traceId }: TraceSpan): Trace {
    const trace = this.#traces.get(traceId) ?? {
      links: new Map(),
      scopes: new Map(),
      hasToolSpans: false,
      hasModelMessages: false,
    };
    this.#traces.set(traceId, trace);
    return trace;
  }

  /** A sub-agent's own span is in its parent's scope: it is the result that came back. */
  scopeOf(span: TraceSpan): Scope {
    const { links, scopes } = this.traceOf(span);
    const unsettled = new Map<string, Link>();
    let id = span.parentId;
    for (let link = links.get(id); link && !scopes.has(id) && !unsettled.has(id);) {
      unsettled.set(id, link);
      id = link.parentId;
      link = links.get(id);
    }
    let scope = scopes.get(id) ?? WHOLE_RUN;
    for (const [spanId, link] of [...unsettled].reverse()) {
      scope = enter(scope, spanId, link);
      scopes.set(spanId, scope);
    }
    return scope;
  }
}
