import type { Fields } from '../../../../model/record.ts';
import type { ClockTime } from '../../../../model/time.ts';
import type { JsonNode } from '../../../text/json-node.ts';
import type { Side, Utterance } from './utterances.ts';

/**
 * A `node` is one step of a graph, which makes its parent an agent. An `aside`, such as a guardrail
 * or a retriever, may ask a model of its own, and is no call of the agent's.
 */
export type Role = 'workflow' | 'agent' | 'node' | 'model' | 'tool' | 'aside' | 'other';

/** What it takes to place a step in its trace. It is small: a capture's are all held at once. */
export interface Outline {
  readonly traceId: string;
  readonly id: string;
  readonly parentId: string;
  readonly role: Role;
  /** Of the agent or the tool where it is one, else of the step. */
  readonly name: string;
  /** The agent that a model's or a tool's step names as its own. */
  readonly agentName?: string;
  /** These tell apart two agents of one name, where the trace states them. */
  readonly agentId?: string;
  readonly conversationId?: string;
  readonly start: ClockTime | undefined;
  readonly end: ClockTime | undefined;
}

/** What is known of a step from its start. */
export interface Opening {
  /** Bytes that tell nothing of how it ended, for a record that has no input to cite. */
  readonly node: JsonNode;
  readonly writtenTime: JsonNode;
  readonly input: JsonNode | undefined;
  readonly callId: string;
  /** The agent that the step itself names. */
  readonly actor: string;
  readonly service: string;
  /** The model that it asks, if it says. */
  readonly model: string;
  readonly fields: Fields;
}

export interface Ending {
  readonly node: JsonNode;
  readonly writtenTime: JsonNode;
  /** Undefined where what came back was not recorded. */
  readonly output: JsonNode | undefined;
  /** Undefined unless it failed. */
  readonly failure: string | undefined;
  /** All that the step holds, apart from these. */
  fields(omitted: readonly JsonNode[]): Fields;
}

/** A span, a LangSmith run or a Langfuse observation, in full. */
export interface Step {
  readonly opening: Opening;
  /** Undefined for one that was logged while it ran. */
  readonly ending: Ending | undefined;
  utterances(side: Side): Utterance[];
}

export interface Found extends Outline {
  /** Reads it from its bytes again. */
  read(): Step;
}

/** Scores and totals, which are readable only after the trace's last step. */
export interface Labels {
  readonly traceId: string;
  readLabels(): { readonly node: JsonNode; readonly fields: Fields };
}

/** LangGraph names the node in the metadata of all that runs inside it. */
export function isGraphNode(name: string, metadata: JsonNode | undefined): boolean {
  return name !== '' && metadata?.embedded().get('langgraph_node').text === name;
}
