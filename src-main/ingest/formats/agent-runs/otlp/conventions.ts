import type { JsonNode } from '../../../text/json-node.ts';
import { isGraphNode, type Outline, type Role } from '../traces/step.ts';

export type Attributes = ReadonlyMap<string, JsonNode>;

/** The attributes in which each convention says what a span is. */
const KIND_KEYS = [
  'gen_ai.operation.name',
  'openinference.span.kind',
  'traceloop.span.kind',
  'langsmith.span.kind',
  'langfuse.observation.type',
  'mlflow.spanType',
  'ai.operationId',
  'mcp.method.name',
];

const ROLES: readonly (readonly [RegExp, Role])[] = [
  [/^(execute_tool|tool|ai\.toolCall|tools\/call)$/i, 'tool'],
  [/^(invoke_agent|agent)$/i, 'agent'],
  [/^invoke_workflow$/i, 'workflow'],
  [/^(guardrail|evaluator|retriever|retrieval|reranker)$/i, 'aside'],
  [/^(chat|text_completion|generate_content|llm|chat_model|generation)$/i, 'model'],
  [/^ai\.(generate|stream)(Text|Object)/, 'model'],
];

export const TOOL_NAME_KEYS = ['gen_ai.tool.name', 'tool.name', 'ai.toolCall.name'];
export const CALL_ID_KEYS = ['gen_ai.tool.call.id', 'tool_call.id', 'tool.id', 'ai.toolCall.id'];
export const MODEL_KEYS = [
  'gen_ai.request.model',
  'llm.model_name',
  'ai.model.id',
  'gen_ai.response.model',
];
export const AGENT_NAME_KEYS = ['gen_ai.agent.name', 'agent.name', 'agent_name'];

export const INPUT_KEYS = [
  'gen_ai.tool.call.arguments',
  'input.value',
  'gcp.vertex.agent.tool_call_args',
  'gen_ai.tool.args',
  'tool_arguments',
  'ai.toolCall.args',
  'traceloop.entity.input',
  'langfuse.observation.input',
  'mlflow.spanInputs',
  'gen_ai.prompt',
];

export const OUTPUT_KEYS = [
  'gen_ai.tool.call.result',
  'output.value',
  'gcp.vertex.agent.tool_response',
  'gen_ai.output',
  'tool_response',
  'ai.toolCall.result',
  'traceloop.entity.output',
  'langfuse.observation.output',
  'mlflow.spanOutputs',
  'gen_ai.completion',
];

export function attribute(attributes: Attributes, ...keys: string[]): JsonNode | undefined {
  const key = keys.find((each) => attributes.get(each)?.exists);
  return key === undefined ? undefined : attributes.get(key);
}

/** The attribute that says what a span is, and what it says. */
export function markOf(attributes: Attributes): { node: JsonNode; role: Role } | undefined {
  const kinds = KIND_KEYS.flatMap((key) => attributes.get(key) ?? []);
  for (const [words, role] of ROLES) {
    // MLflow writes each attribute as JSON.
    const node = kinds.find(({ text }) => words.test(text.replaceAll('"', '')));
    if (node) return { node, role };
  }
  // Pydantic AI marks a tool's span by the tool's name alone.
  const named = kinds.length === 0 ? attribute(attributes, ...TOOL_NAME_KEYS) : undefined;
  return named && { node: named, role: 'tool' };
}

/** The attribute by which a span that no known convention marks seems to be a tool's. */
export function strangeToolKey(attributes: Attributes): string | undefined {
  if (markOf(attributes)) return undefined;
  return attributes
    .keys()
    .find((key) => /(^|[._])(tool|function_call)[._]?(name|call_?id)$/i.test(key));
}

/** Corrects `marked` where a framework calls something an agent that is none, or the reverse. */
export function roleOf(name: string, marked: Role, attributes: Attributes): Role {
  if (marked === 'tool' || marked === 'model') return marked;
  if (isGraphNode(name, attributes.get('metadata'))) return 'node';
  // The OpenAI Agents SDK's name for the whole trace.
  if (name === 'Agent workflow') return 'other';
  // Pydantic AI's span for an agent's run.
  return name.endsWith(' run') && attribute(attributes, ...AGENT_NAME_KEYS) ? 'agent' : marked;
}

/** The name of the tool or the agent that a span is; for any other, its own. */
export function nameOf(name: string, role: Role, attributes: Attributes): string {
  if (role !== 'tool' && role !== 'agent') return name;
  const keys = role === 'tool' ? TOOL_NAME_KEYS : AGENT_NAME_KEYS;
  const bare = name.replace(/^(execute_tool|invoke_agent|running tool:|tools\/call)\s*/, '');
  return attribute(attributes, ...keys, 'traceloop.entity.name')?.text || bare || name;
}

export function instanceOf(
  attributes: Attributes,
): Pick<Outline, 'agentName' | 'agentId' | 'conversationId'> {
  return {
    agentName: attribute(attributes, ...AGENT_NAME_KEYS)?.text,
    agentId: attributes.get('gen_ai.agent.id')?.text,
    conversationId: attributes.get('gen_ai.conversation.id')?.text,
  };
}
