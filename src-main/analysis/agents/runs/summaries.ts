import { excerpt } from '../../../model/excerpt.ts';
import type { Filter } from '../../../model/filter.ts';
import { word } from '../../../model/kinds.ts';
import { held, once } from '../../../model/once.ts';
import { formatTime } from '../../../model/time.ts';
import type { View } from '../../../reader/view.ts';
import { bodyOf } from '../transcript/gist.ts';
import { CONVERSATION } from '../transcript/transcript.ts';
import { troubleOf } from '../transcript/trouble.ts';
import type { Outcome } from '../trials/verdict.ts';

/** A trial is a run even where its conversation was not kept. */
export const OF_A_RUN: Filter = {
  kinds: [...(CONVERSATION.kinds ?? []), 'trial', 'verifier_output', 'failed_test', 'exception'],
};
const OPENING_CHARACTERS = 160;

export interface RunSummary {
  /** Null for records that have no owner. */
  readonly owner: string | null;
  /** What its log calls it, else how it opens. */
  readonly name: string;
  readonly parent: string | null;
  readonly task: string | null;
  /** Null until the contract admits the run's end. */
  readonly outcome: Outcome | null;
  readonly messages: number;
  readonly tool_calls: number;
  /** Errors and denials together. */
  readonly failures: number;
  readonly errors: number;
  readonly denied: number;
  readonly first: string | null;
  /** The start of the first thing that a user said. */
  readonly opening: string;
}

/** What a harness puts before the model beside a person's words. */
const NOTICE =
  /<(command-message|system[-_]\w+|ide_\w+|local-command-\w+|environment_context|bash-\w+|\w+_id)>[^]*?(<\/\1>|$)/g;
/** A harness's tags have a hyphen or an underscore in their names, which those of HTML do not. */
const TAG = /<\/?[a-z]+[-_][\w-]*(\s[^<>]*)?>/gi;

const ANY_TAG = /<\/?[a-z][\w-]*>/gi;
/** Claude Code opens each run that carries out a plan with the same words. */
const HEADING = /^(Implement the following plan:|#{1,6} )/gm;

/** A prompt that opens with a heading is a document, and that is its title. */
const TITLE = /^\s*(?:Implement the following plan:\s*)?# +(\S.*)/;

const GREETING = /^(hi|hello|hey|test|continue)\W*$/i;
const FOR_THE_HARNESS = /^\/(clear|compact|model|resume|login|config)\b/;

export function withoutMarkup(text: string): string {
  const words = text.replace(NOTICE, ' ').replace(TAG, ' ');
  const isWrapped = text.trimStart().search(TAG) === 0;
  const plain = isWrapped ? words.replace(ANY_TAG, ' ') : words;
  return excerpt(TITLE.exec(plain)?.[1] ?? plain.replace(HEADING, ''), OPENING_CHARACTERS);
}

/** The runs in the view of one family or one owner. For a whole case, use their stored profiles. */
class Runs {
  readonly #view: View;
  readonly #openings = new Map<string | undefined, string>();
  readonly #rows: ReadonlyMap<string | undefined, readonly number[]>;
  readonly #rowsHaving = new Map<string, Map<string | undefined, number[]>>();

  constructor(view: View) {
    this.#view = view;
    this.#rows = Map.groupBy(view.rows(OF_A_RUN), view.values('owner'));
  }

  /** In the order in which they begin. */
  get owners(): (string | undefined)[] {
    return [...this.#rows.keys()];
  }

  has(owner: string | undefined): boolean {
    return this.#rows.has(owner);
  }

  /** An owner that is no run has no other name. */
  nameOf(owner: string | undefined): string {
    if (!this.has(owner)) return owner ?? '';
    return withoutMarkup(this.latest(owner, 'run_name') ?? '') || this.#unnamed(owner);
  }

  outcomeOf(owner: string | undefined): Outcome | null {
    const outcome = this.has(owner) && this.latest(owner, 'outcome', 'outcome');
    return outcome === 'passed' || outcome === 'failed' ? outcome : null;
  }

  rowsOf(owner: string | undefined): readonly number[] {
    return this.#rows.get(owner) ?? [];
  }

  summaryOf(owner: string | undefined): RunSummary {
    const view = this.#view;
    const rows = this.rowsOf(owner);
    const count = (values: unknown[], wanted: string): number =>
      values.filter((value) => value === wanted).length;
    const kinds = rows.map(view.values('kind'));
    const steps = rows.filter((_, at) => kinds[at] !== 'failed_test');
    const troubles = steps.map(view.values('status')).map(troubleOf);
    const [errors, denied] = [count(troubles, 'error'), count(troubles, 'denied')];
    return {
      owner: owner ?? null,
      name: this.nameOf(owner),
      parent: view.parents().get(owner ?? '') ?? null,
      task: this.latest(owner, 'run_task') ?? null,
      outcome: this.outcomeOf(owner),
      messages: count(kinds, 'message'),
      tool_calls: count(kinds, 'tool_call'),
      failures: errors + denied,
      errors,
      denied,
      first: rows[0] === undefined ? null : formatTime(view.time(rows[0])),
      opening: this.#openingOf(owner),
    };
  }

  /** Trials of one task open alike, so only their owners tell them apart. */
  #unnamed(owner: string | undefined): string {
    const opening = this.latest(owner, 'run_task') ? '' : this.#openingOf(owner);
    return opening || (owner ?? 'No owner');
  }

  #openingOf(owner: string | undefined): string {
    return held(this.#openings, owner, () => this.#findOpening(owner));
  }

  #findOpening(owner: string | undefined): string {
    const view = this.#view;
    const [kindAt, roleAt] = [view.values('kind'), view.values('role')];
    const originAt = view.values('provenance');
    const prompts = this.#having(owner, 'role').filter(
      (row) => word(kindAt(row)) === 'message' && roleAt(row) === 'user',
    );
    const own = prompts.filter((row) => originAt(row) !== 'carried');
    const words = new Map<number, string>();
    const wordsAt = (row: number): string =>
      held(words, row, () => withoutMarkup(bodyOf(view.record(row))));
    const speakers = this.#having(owner, 'role');
    // A command such as /clear is for the harness, and the model answers only what comes after it.
    const isUnanswered = (row: number): boolean => {
      const next = speakers
        .slice(speakers.indexOf(row) + 1)
        .find((each) => originAt(each) !== 'carried');
      const isFollowedUp = next !== undefined && roleAt(next) === 'user';
      return wordsAt(row).startsWith('/') && (isFollowedUp || FOR_THE_HARNESS.test(wordsAt(row)));
    };
    const says = (row: number): boolean => wordsAt(row) !== '' && !isUnanswered(row);
    const opening =
      own.find((row) => says(row) && !GREETING.test(wordsAt(row))) ??
      [...own, ...prompts].find(says);
    return opening === undefined ? '' : wordsAt(opening);
  }

  /** The last value that any of the run's records gives a field. */
  latest(owner: string | undefined, field: string, kind?: string): string | undefined {
    const view = this.#view;
    const [valueAt, kindAt] = [view.values(field), view.values('kind')];
    const row = this.#having(owner, field).findLast(
      (row) => kind === undefined || word(kindAt(row)) === kind,
    );
    return row === undefined ? undefined : valueAt(row);
  }

  /** Found for all owners at once: in a large table, most often no row has the field. */
  #having(owner: string | undefined, field: string): number[] {
    const view = this.#view;
    const byOwner =
      this.#rowsHaving.get(field) ?? Map.groupBy(view.rows({ has: field }), view.values('owner'));
    this.#rowsHaving.set(field, byOwner);
    return byOwner.get(owner) ?? [];
  }
}

export const runsIn = once((view: View) => new Runs(view));
