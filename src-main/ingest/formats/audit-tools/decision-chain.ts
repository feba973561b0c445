import { sha256Of } from '../../../model/bytes.ts';
import type { Problem } from '../../../model/problem.ts';
import type { Standing } from '../../../model/record.ts';
import { problem, type ReadProblem, type Source } from '../../format.ts';
import { JsonNode } from '../../text/json-node.ts';
import { jsonObjectsOf, sampleOf } from '../../text/json-values.ts';
import { canonicalJson } from './canonical-json.ts';

const HINT = /"(action_type|prev_digest)"\s*:/;
const REMEDY = 'Get the log again from where it was written, and compare the two captures.';

/** One record of a decision log, and what the chain says of it. */
export interface ChainLink {
  readonly type: 'link';
  readonly node: JsonNode;
  readonly standing: Standing;
  /** Its content matches its digest, but these are not the bytes that were hashed. */
  readonly isReformatted: boolean;
}

export function isDecisionLog(source: Source): boolean {
  return sampleOf(source, HINT).some((node) =>
    ['record_id', 'prev_digest', 'harness'].every((key) => node.has(key)),
  );
}

/** An untouched line is the hashed text with `record_id` added at its end. */
function isAsWritten(bytes: Buffer, id: string): boolean {
  const tail = Buffer.from(`,"record_id":"${id}"}`);
  if (!bytes.subarray(-tail.length).equals(tail)) return false;
  return sha256Of(Buffer.concat([bytes.subarray(0, -tail.length), Buffer.from('}')])) === id;
}

function contentFault(node: JsonNode, id: string): Problem | undefined {
  const { line } = node;
  const { json, repeatedKeys } = canonicalJson(node.bytes.toString('utf8'), 'record_id');
  const found = sha256Of(json);
  if (found !== id) {
    const message = `The record at line ${line} was edited: it hashes to ${found}, and its record_id is ${id || 'missing'}.`;
    return { code: 'record_edited', line, message, remedy: REMEDY };
  }
  if (repeatedKeys.length === 0) return undefined;
  const message = `The record at line ${line} has the key "${repeatedKeys[0]}" twice, and its digest covers only the last.`;
  return { code: 'repeated_key', line, message, remedy: REMEDY };
}

function brokenLink(node: JsonNode, previous: JsonNode | undefined): Problem {
  const { line } = node;
  const named = node.get('prev_digest').text || 'no record';
  const message = previous
    ? `The chain breaks at line ${line}: it follows ${named}, but line ${previous.line} is ${previous.get('record_id').text}. A record between them was removed, or one of the two was moved or rewritten.`
    : `The chain breaks at line ${line}: it follows ${named}, which is not in the log. The log's beginning was removed.`;
  return { code: 'chain_broken', line, message, remedy: REMEDY };
}

/**
 * Checks each record against its own digest and the one before it, and goes on past every fault.
 * An edited record is a `mismatch`. One that is intact but that the chain does not lead to is
 * `unregistered`.
 */
export function* chainOf(source: Source): Generator<ChainLink | ReadProblem> {
  let previous: JsonNode | undefined;
  for (const node of jsonObjectsOf(source)) {
    if (!(node instanceof JsonNode)) {
      yield node;
      continue;
    }
    const id = node.get('record_id').text;
    const isUntouched = isAsWritten(node.bytes, id);
    const fault = isUntouched ? undefined : contentFault(node, id);
    if (fault) yield problem(fault);
    const isLinked = node.get('prev_digest').text === (previous?.get('record_id').text ?? '');
    if (!isLinked && id !== '') yield problem(brokenLink(node, previous));
    const intact = isLinked ? 'verified' : 'unregistered';
    const isReformatted = !isUntouched && !fault;
    yield { type: 'link', node, standing: fault ? 'mismatch' : intact, isReformatted };
    if (id !== '') previous = node;
  }
}

export interface ChainReport {
  readonly records: number;
  /** The last `record_id`. Keep it elsewhere: the chain cannot show that its own end was cut off. */
  readonly head: string | null;
  readonly problems: readonly Problem[];
}

/** Undefined if the file is no decision log. */
export function checkDecisionLog(source: Source): ChainReport | undefined {
  if (!isDecisionLog(source)) return undefined;
  const problems: Problem[] = [];
  let records = 0;
  let head: string | null = null;
  for (const item of chainOf(source)) {
    if (item.type === 'problem') {
      const { code, line, message, remedy } = item;
      problems.push({ code, line, message, remedy });
    } else {
      records += 1;
      head = item.node.get('record_id').text || head;
    }
  }
  return { records, head, problems };
}
