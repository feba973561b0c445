import { compareInstants, type Time } from '../../../../model/time.ts';
import type { ReadContext, Source } from '../../../format.ts';
import type { JsonNode } from '../../../text/json-node.ts';
import { addTurn } from '../chat-message.ts';
import { textOfContent } from '../content.ts';
import { ordinal, withoutEmpty, type Place, type RunLog } from '../run-log.ts';
import { Branches } from './branches.ts';
import {
  identityOf,
  isQueuedMessage,
  isTurn,
  openingOf,
  sessionOf,
  sidechainFinder,
} from './lines.ts';
import { dialectOf, givenOf, isRelayed } from './meanings.ts';
import { projectAmong, type Family, type Project } from './project.ts';

interface Agent {
  readonly branches: Branches;
  /** When its model last wrote a line. */
  wroteAt?: Time;
  hasSpoken?: boolean;
}

interface Origin {
  readonly session: string;
  /** The run that a fork copied the line from. Empty for a line of its own. */
  readonly copiedFrom: string;
}

const TITLE_KEYS = ['customTitle', 'aiTitle', 'agentName'];

function addEntry(log: RunLog, at: Place, line: JsonNode): void {
  const type = line.get('type').text;
  const place = { ...at, fields: line.fields() };
  const given = givenOf(line);
  if (given) log.add({ ...place, given }, 'log_entry', { type });
  else log.entry(place, type);
}

function addQueuedMessage(log: RunLog, at: Place, line: JsonNode): void {
  const attachment = line.get('attachment');
  const text = textOfContent(attachment.get('prompt'));
  const isCarried = [line, attachment].some((holder) => isRelayed(holder, text));
  const provenance = isCarried ? 'carried' : 'authored';
  log.message({ ...at, fields: line.fields() }, { role: 'user', text, provenance });
}

function addMessage(log: RunLog, at: Place, line: JsonNode, cwd: string): void {
  const [role, message] = [line.get('type').text, line.get('message')];
  const model = message.get('model').text;
  // The harness writes these for the screen, and leaves them out of the next request.
  const isFailure = line.get('isApiErrorMessage').value === true;
  const failure = withoutEmpty({ status: isFailure ? 'error' : undefined });
  const fields = {
    ...withoutEmpty(message.fields('content', 'id', 'role', 'type')),
    ...line.fields('message'),
    ...withoutEmpty({ message_id: message.get('id').text }),
    ...failure,
  };
  const place = {
    ...at,
    fields,
    actor: model || role,
    trace: { ...at.trace, ...failure },
    harnessOnly: isFailure,
  };
  const isCarried = role === 'user' && isRelayed(line, textOfContent(message.get('content')));
  const provenance = isCarried ? 'carried' : undefined;
  addTurn(log, () => place, { message, role, provenance, cwd }, dialectOf(line));
}

/** Reads the lines of one file, in order. */
export class SessionReader {
  readonly #log: RunLog;
  readonly #source: Source;
  readonly #project: Project;
  /** What `--output-format stream-json` prints has no times. */
  readonly #isUntimed: boolean;
  readonly #sidechainOf = sidechainFinder();
  readonly #agents = new Map<string, Agent>();
  readonly #firstLines = new Map<string, number>();
  readonly #repeatedFiles = new Set<Source>();
  #session: string;
  #cwd = '';
  #position = 0;

  constructor(log: RunLog, source: Source, context: ReadContext) {
    const opening = openingOf(source);
    this.#log = log;
    this.#source = source;
    this.#project = context.survey(projectAmong);
    this.#session = opening ? sessionOf(opening) : log.defaultOwner;
    this.#isUntimed = opening?.has('session_id') === true && !opening.has('timestamp');
  }

  add(line: JsonNode): void {
    const position = this.#position++;
    this.#session = sessionOf(line) || this.#session;
    this.#cwd = line.get('cwd').text || this.#cwd;
    const sidechain = this.#sidechainOf(line);
    const origin = this.#originOf(line, sidechain);
    if (!origin) return;
    const time = this.#isUntimed ? ordinal(position) : this.#log.time(line.get('timestamp'));
    if (line.get('type').text === 'summary') return this.#addSummary(line, time);

    const owner = origin.session + sidechain;
    const agent = this.#agents.get(owner) ?? { branches: new Branches() };
    this.#agents.set(owner, agent);
    if (sidechain && isTurn(line) && !agent.hasSpoken) this.#introduce(owner, line);
    if (!isTurn(line)) this.#log.describe(owner, { name: line.get(...TITLE_KEYS).text });
    agent.hasSpoken ||= isTurn(line);
    const id = line.get('uuid').text;
    const { trace, ...when } = this.#whenReadable(agent, line, time);
    const { copiedFrom } = origin;
    const at = { node: line, owner, id, ...when, inherited: copiedFrom !== '' };
    this.#addOnBranch(agent.branches, { ...at, trace: { ...trace, inherited_from: copiedFrom } });
  }

  get #family(): Family {
    return this.#project.familyOf(this.#source);
  }

  #addOnBranch(branches: Branches, place: Place): void {
    const [log, { owner, node: line }] = [this.#log, place];
    const { rewound, restored, response } = branches.follow(line);
    log.rewind(owner, rewound);
    log.restore(owner, restored);
    if (line.get('subtype').text === 'compact_boundary') {
      const kept = line.get('compactMetadata').get('preservedSegment');
      log.compact(owner, branches.between(kept.get('headUuid').text, kept.get('tailUuid').text));
    }
    const [at, before] = [{ ...place, response }, log.count(owner)];
    if (isTurn(line)) addMessage(log, at, line, this.#cwd);
    else if (isQueuedMessage(line)) addQueuedMessage(log, at, line);
    else addEntry(log, at, line);
    branches.hold(log.idsSince(owner, before));
  }

  /** Undefined for a line that only repeats another. */
  #originOf(line: JsonNode, sidechain: string): Origin | undefined {
    const identity = identityOf(line);
    const copiedFrom = line.get('forkedFrom').get('sessionId').text;
    const stated = { session: this.#session, copiedFrom };
    if (identity === undefined) return stated;
    const key = `${this.#session}${sidechain} ${identity}`;
    const first = this.#firstLines.get(key);
    if (first !== undefined) return this.#repeats(line, `The line repeats line ${first}`);
    this.#firstLines.set(key, line.line);

    const copy = this.#project.hasKin(this.#source) && this.#family.copyOf(line, this.#source);
    if (!copy) return stated;
    const { from, to } = copy;
    if (from.owner !== to.owner) return { session: to.session, copiedFrom: from.owner };
    if (this.#repeatedFiles.has(from.source)) return undefined;
    this.#repeatedFiles.add(from.source);
    return this.#repeats(line, `From here the file repeats lines of "${from.source.path}"`);
  }

  #repeats({ line }: JsonNode, what: string): undefined {
    this.#log.problem({
      code: 'repeated_line',
      line,
      message: `${what}. What happened once is counted once.`,
      remedy: 'Nothing needs doing: the first copy was read, and these bytes are kept.',
    });
  }

  /** A line keeps the time at which it was typed, but no earlier response can have read it. */
  #whenReadable(
    agent: Agent,
    line: JsonNode,
    time: Time,
  ): Pick<Place, 'time' | 'timeAssumed' | 'trace'> {
    const { wroteAt } = agent;
    if (line.get('type').text === 'assistant') agent.wroteAt = time;
    else if (
      line.get('parentUuid').exists &&
      time.clock === 'instant' &&
      wroteAt?.clock === 'instant'
    ) {
      const trace = { occurred_at: line.get('timestamp').text };
      if (compareInstants(time, wroteAt) < 0) return { time: wroteAt, timeAssumed: true, trace };
    }
    return { time };
  }

  #introduce(owner: string, line: JsonNode): void {
    const prompt = textOfContent(line.get('message').get('content'));
    const brief = this.#family.briefFor(
      this.#session,
      line.get('parent_tool_use_id').text || prompt,
    );
    if (brief && brief.parent !== owner) this.#log.describe(owner, brief);
  }

  /** A title is written into whichever session is open, and is about the one that holds its leaf. */
  #addSummary(line: JsonNode, time: Time): void {
    const leaf = line.get('leafUuid').text;
    const owner = this.#family.ownerOfLine(leaf) ?? '';
    if (owner) this.#log.describe(owner, { name: line.get('summary').text });
    this.#log.entry(
      { node: line, owner, id: `summary:${leaf}`, time, fields: line.fields() },
      'summary',
    );
  }
}
