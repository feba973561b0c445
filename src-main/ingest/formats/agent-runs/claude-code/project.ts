import type { Source } from '../../../format.ts';
import type { JsonNode } from '../../../text/json-node.ts';
import { familiesAmong } from './families.ts';
import { blocksOf, identityOf, readableLinesOf, sessionOf, sidechainFinder } from './lines.ts';

/** One file of a project's folder. */
export interface Transcript {
  readonly source: Source;
  /** The last that it names: a resumed session may open with lines that name the old one. */
  session: string;
  /** Whose file it is: the session's, or one of its sub-agents'. */
  owner: string;
  /** It says that it is a fork, a sub-agent, or a session that was sent to the background. */
  isDerived: boolean;
  readonly lines: { readonly identity: string; readonly timestamp: string }[];
}

/** The call with which an agent started a sub-agent. */
interface Brief {
  readonly name: string;
  readonly parent: string;
}

const NO_MEMBERS: readonly Source[] = [];

const briefKey = (session: string, promptOrCall: string): string => `${session} ${promptOrCall}`;

/** A copy in another file keeps its time too. */
function datedIdentityOf(line: JsonNode): string | undefined {
  const identity = identityOf(line);
  return identity && `${identity} ${line.get('timestamp').text}`;
}

/** What a family of transcripts say of each other. */
class Family {
  readonly #transcripts = new Map<Source, Transcript>();
  readonly #ownerByUuid = new Map<string, string>();
  readonly #briefs = new Map<string, Brief>();
  readonly #originals = new Map<string, Transcript>();

  constructor(sources: readonly Source[]) {
    for (const source of sources) this.#survey(source);
    for (const transcript of inOrderOfDescent([...this.#transcripts.values()]).toReversed())
      for (const { identity } of transcript.lines) this.#originals.set(identity, transcript);
  }

  ownerOfLine(uuid: string): string | undefined {
    return this.#ownerByUuid.get(uuid);
  }

  briefFor(session: string, promptOrCallId: string): Brief | undefined {
    return this.#briefs.get(briefKey(session, promptOrCallId));
  }

  /** Where another file was first to hold a line of this one: both files. */
  copyOf(line: JsonNode, source: Source): { from: Transcript; to: Transcript } | undefined {
    const [from, to] = [
      this.#originals.get(datedIdentityOf(line) ?? ''),
      this.#transcripts.get(source),
    ];
    return from && to && from !== to ? { from, to } : undefined;
  }

  #survey(source: Source): void {
    const transcript: Transcript = { source, session: '', owner: '', isDerived: false, lines: [] };
    const sidechainOf = sidechainFinder();
    let opensOn: string | undefined;
    for (const line of readableLinesOf(source)) {
      const session = sessionOf(line) || transcript.session;
      const isResumed = transcript.session !== '' && session !== transcript.session;
      transcript.isDerived ||=
        isResumed || line.has('forkedFrom') || line.get('sessionKind').text === 'bg';
      transcript.session = session;
      const sidechain = sidechainOf(line);
      const owner = session + sidechain;
      this.#noteBriefs(line, session, owner);
      const [identity, uuid] = [datedIdentityOf(line), line.get('uuid').text];
      if (identity === undefined) continue;
      opensOn ??= sidechain;
      transcript.lines.push({ identity, timestamp: line.get('timestamp').text });
      if (!this.#ownerByUuid.has(uuid)) this.#ownerByUuid.set(uuid, owner);
    }
    transcript.owner = transcript.session + (opensOn ?? '');
    transcript.isDerived ||= Boolean(opensOn);
    this.#transcripts.set(source, transcript);
  }

  #noteBriefs(line: JsonNode, session: string, parent: string): void {
    for (const call of blocksOf(line, 'tool_use')) {
      if (!['Task', 'Agent'].includes(call.get('name').text)) continue;
      const input = call.get('input');
      const brief = { name: input.get('description').text, parent };
      for (const key of [call.get('id'), input.get('prompt')].map(({ text }) =>
        briefKey(session, text),
      ))
        if (!this.#briefs.has(key)) this.#briefs.set(key, brief);
    }
  }
}

export type { Family };

/** The transcripts of one capture. Most have no kin, so a family is read only when it is asked for. */
export class Project {
  readonly #members: ReadonlyMap<Source, readonly Source[]>;
  readonly #families = new Map<readonly Source[], Family>();

  constructor(sources: readonly Source[]) {
    this.#members = familiesAmong(sources);
  }

  hasKin(source: Source): boolean {
    return (this.#members.get(source)?.length ?? 0) > 1;
  }

  familyOf(source: Source): Family {
    const members = this.#members.get(source) ?? NO_MEMBERS;
    const family = this.#families.get(members) ?? new Family(members);
    this.#families.set(members, family);
    return family;
  }
}

export const projectAmong = (sources: readonly Source[]): Project => new Project(sources);

/**
 * A fork seldom says that it is one. The original is taken to be the file that went its own way
 * first, or not at all. Of two files of one run, the longer is the later capture.
 */
function inOrderOfDescent(transcripts: readonly Transcript[]): Transcript[] {
  const ownersByLine = new Map<string, string | null>();
  for (const { lines, owner } of transcripts) {
    for (const { identity } of lines) {
      const known = ownersByLine.get(identity);
      ownersByLine.set(identity, known === undefined || known === owner ? owner : null);
    }
  }
  const runs = Array.from(Map.groupBy(transcripts, ({ owner }) => owner).values(), (unsorted) => {
    const files = unsorted.toSorted((a, b) => b.lines.length - a.lines.length);
    const lines = files.flatMap((file) => file.lines);
    const parted = lines.find(({ identity }) => ownersByLine.get(identity) !== null);
    const isDerived = files.some((file) => file.isDerived);
    return { files, isDerived, partedAt: parted?.timestamp ?? '', length: lines.length };
  });
  return runs
    .sort(
      (a, b) =>
        Number(a.isDerived) - Number(b.isDerived) ||
        a.partedAt.localeCompare(b.partedAt, 'en') ||
        a.length - b.length,
    )
    .flatMap(({ files }) => files);
}
