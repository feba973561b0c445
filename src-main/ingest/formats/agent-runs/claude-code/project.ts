import { held } from '../../../../model/once.ts';
import type { Reached, Source } from '../../../format.ts';
import type { JsonNode } from '../../../text/json-node.ts';
import { Briefs } from './briefs.ts';
import { Copies, type Copy } from './copies.ts';
import { Families } from './families.ts';
import {
  isTranscript,
  isTurn,
  openingOf,
  readableLinesOf,
  sessionOf,
  sidechainFinder,
} from './lines.ts';
import { substanceOf } from './relay.ts';

const ownerOf = (line: JsonNode | undefined): string =>
  line ? sessionOf(line) + sidechainFinder()(line) : '';

/** What the transcripts of one capture say of each other. Each is read only as far as is asked. */
export class Project {
  readonly #families: Families;
  /** By whose each file is, going by its opening. */
  readonly #byOwner = new Map<string, Source[]>();
  readonly #bySession: ReadonlyMap<string, readonly string[]>;
  readonly #copies = new Map<readonly Source[], Copies>();
  readonly #briefs = new Map<string, Briefs>();
  readonly #ownTurns = new Map<string, ReadonlySet<string>>();

  constructor(sources: readonly Source[], reached: Reached) {
    // Lazily, so that all is done for each file while its opening is unpacked.
    const transcripts = sources
      .values()
      .filter(isTranscript)
      .map((source) => {
        reached(source);
        held(this.#byOwner, ownerOf(openingOf(source)), () => []).push(source);
        return source;
      });
    this.#families = new Families(transcripts);
    this.#bySession = Map.groupBy(this.#byOwner.keys(), (owner) => owner.replace(/\/.*/, ''));
  }

  copyOf(line: JsonNode, source: Source): Copy | undefined {
    const family = this.#families.of(source);
    if (family.length < 2) return undefined;
    return held(this.#copies, family, () => new Copies(family)).copyOf(line, source);
  }

  ownerOfLine(uuid: string): string | undefined {
    const lines = this.#families.holding(uuid).values();
    const line = lines
      .flatMap((source) => readableLinesOf(source, uuid))
      .find((each) => each.get('uuid').text === uuid);
    return line && ownerOf(line);
  }

  briefsOf(session: string): Briefs {
    return held(this.#briefs, session, () => {
      const briefs = new Briefs();
      for (const owner of this.#bySession.get(session) ?? [])
        for (const source of this.#byOwner.get(owner) ?? [])
          for (const line of readableLinesOf(source, '"prompt"')) briefs.note(line, ownerOf(line));
      return briefs;
    });
  }

  /** Whether a sub-agent's own file has a turn that its parent's file repeats. */
  hasOwnCopyOf(turn: JsonNode, owner: string): boolean {
    const files = this.#byOwner.get(owner);
    if (!files) return false;
    const turns = files.values().flatMap((source) => readableLinesOf(source).filter(isTurn));
    return held(this.#ownTurns, owner, () => new Set(turns.map(substanceOf))).has(
      substanceOf(turn),
    );
  }
}

export const projectAmong = (sources: readonly Source[], reached: Reached): Project =>
  new Project(sources, reached);
