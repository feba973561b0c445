import { compareInstants, type Time } from '../../../../model/time.ts';
import type { JsonNode } from '../../../text/json-node.ts';
import { textOfContent } from '../content.ts';
import { holdsResults, isQueuedMessage, isTurn } from './lines.ts';

/** Words that the model was given, and that only the line which queued them holds. */
export interface Delivery {
  readonly line: JsonNode;
  readonly text: string;
  readonly time: Time;
}

interface Waiting extends Omit<Delivery, 'time'> {
  removedAt?: Time;
}

/** The harness queues its own notes on tasks too, and keeps a slash command for the turn's end. */
const NOT_FOR_THE_MODEL = /^\{"task_id"|^\/[\w:-]+(\s|$)/;
const TURN_ENDS = ['stop_hook_summary', 'turn_duration'];

const operationOf = (line: JsonNode): string =>
  line.get('type').lower === 'queue-operation' ? line.get('operation').lower : '';

export function isQueueing(line: JsonNode): boolean {
  return operationOf(line) === 'enqueue' && !NOT_FOR_THE_MODEL.test(wordsOf(line));
}

/** The person pulled what was waiting back into the editor. */
export const isTakingBack = (line: JsonNode): boolean => operationOf(line) === 'popall';

const wordsOf = (line: JsonNode): string => textOfContent(line.get('content'));

/** The harness puts a note, or the summary of a compaction, into the middle of a turn. */
const isInterposed = (line: JsonNode): boolean =>
  ['isMeta', 'isCompactSummary'].some((flag) => line.get(flag).value === true);

const isEarlier = (a: Time, b: Time): boolean =>
  a.clock === 'instant' && b.clock === 'instant' && compareInstants(a, b) < 0;

/**
 * What was typed while the agent was at work. One that waits for the turn's end comes again as a
 * prompt. One that is removed mid-turn goes into the next request, which only newer versions log.
 * In the others it counts as delivered once the model writes on in the same turn.
 */
export class Queue {
  #waiting: Waiting[] = [];
  #logsDeliveries = false;

  /** To be given each of the main agent's lines. Returns what the model was given before this one. */
  follow(line: JsonNode, time: Time): Delivery[] {
    if (isQueueing(line) && wordsOf(line)) this.#waiting.push({ line, text: wordsOf(line) });
    if (this.#waiting.length === 0) return [];
    if (operationOf(line) === 'remove') this.#remove(wordsOf(line), time);
    else if (isTakingBack(line)) this.#drop(({ removedAt }) => !removedAt);
    else if (isQueuedMessage(line)) {
      this.#logsDeliveries = true;
      this.#dropRepeatedIn(line.get('attachment').get('prompt'));
    } else if (TURN_ENDS.includes(line.get('subtype').lower)) this.#endTurn();
    else if (isTurn(line) && line.get('type').lower === 'assistant') return this.#deliver(time);
    else if (isTurn(line) && !holdsResults(line) && !isInterposed(line)) {
      this.#dropRepeatedIn(line.get('message').get('content'));
      this.#endTurn();
    }
    return [];
  }

  /** Most versions do not say which. All go together, and an older one may be a leftover. */
  #remove(text: string, time: Time): void {
    const removed = this.#waiting.findLast(
      (each) => !each.removedAt && (text === '' || each.text === text),
    );
    if (removed) removed.removedAt = time;
  }

  /** A response's lines may be written after a removal that came later than they did. */
  #deliver(wroteAt: Time): Delivery[] {
    const given = this.#drop(({ removedAt }) => !!removedAt && !isEarlier(wroteAt, removedAt));
    if (this.#logsDeliveries) return [];
    return given.map(({ line, text, removedAt = wroteAt }) => ({ line, text, time: removedAt }));
  }

  #endTurn(): void {
    this.#drop(({ removedAt }) => removedAt !== undefined);
  }

  #dropRepeatedIn(content: JsonNode): void {
    const said = textOfContent(content);
    const repeated = this.#waiting.find(({ text }) => said.includes(text));
    this.#drop((each) => each === repeated);
  }

  #drop(isGone: (waiting: Waiting) => boolean): Waiting[] {
    const gone = this.#waiting.filter(isGone);
    this.#waiting = this.#waiting.filter((each) => !gone.includes(each));
    return gone;
  }
}
