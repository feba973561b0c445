import { sha256Of } from '../../../model/bytes.ts';
import { excerpt } from '../../../model/excerpt.ts';
import { formatTime } from '../../../model/time.ts';
import type { Scene } from '../../audit/scene.ts';
import type { Facts } from '../../facts/facts.ts';
import { digestsOf, type Digest } from '../../families/digest.ts';
import { handBacksOf, spokenAt } from '../runs/hand-backs.ts';
import { promptBefore } from '../runs/prompts.ts';
import type { Placed, Run } from '../runs/steps.ts';
import { verdictOf } from '../trials/verdict.ts';
import { scopeOf } from '../verifications/scope.ts';
import { nameOfCheck, type Verification } from '../verifications/verifications.ts';
import { linesChangedBy } from './edits.ts';
import { refutationsIn } from './refutations.ts';
import { statementsOf, type About, type Statement } from './statements.ts';
import { unreadIn } from './unread.ts';
import type { State } from './weighing.ts';

const COMMAND_CHARACTERS = 300;
const ANSWER_CHARACTERS = 240;
const MOST_EDITS = 20;

/** The run of a check behind a statement. */
export interface ShownScope {
  readonly command: string;
  readonly ref: string;
  readonly verdict: Verification['verdict'];
  /** The names, files, packages and tags that it picks. */
  readonly filters: readonly string[];
  readonly piped: readonly string[];
  readonly cached: boolean;
  /** The latest edit of each file that it does not cover. */
  readonly edits_since: readonly { readonly ref: string; readonly path: string }[];
}

export interface ShownStatement {
  /** The same under every contract and policy. */
  readonly id: string;
  readonly ref: string;
  readonly owner: string | null;
  readonly at: string | null;
  readonly quote: string;
  /** Where the quote lies in its record's text, or in a call's input. Both are 0 if it is not there. */
  readonly start: number;
  readonly end: number;
  readonly about: About;
  readonly state: State;
  readonly reason: string;
  readonly asked: string | null;
  readonly basis: readonly string[];
  /** Those records that tell against it: a failure, later edits, an answer. */
  readonly against: readonly string[];
  readonly answered_by: readonly string[];
  readonly answer: string | null;
  readonly scope: ShownScope | null;
}

export interface FamilyStatements {
  readonly statements: readonly ShownStatement[];
  /** How many messages of each run are not in English. */
  readonly not_read: readonly { readonly owner: string | null; readonly messages: number }[];
}

interface Reply {
  readonly step: Placed;
  readonly quote: string;
  readonly isAgainst: boolean;
}

/** A verifier that ran answers whatever the run's last hand-back says. */
function verifiersReply(run: Run, facts: Facts): Reply[] {
  const verdict = verdictOf(run, facts);
  if (!verdict?.end || !verdict.outcome || verdict.graded === false) return [];
  const quote = `The verifier ${verdict.outcome} it. ${verdict.line}`;
  return [{ step: verdict.end, quote, isAgainst: verdict.outcome === 'failed' }];
}

function laterRunsReply(statement: Statement, run: Run): Reply[] {
  return refutationsIn(run)
    .filter((each) => each.statement === statement)
    .map(({ failure }) => ({
      step: failure.result,
      quote: `${nameOfCheck(failure)} then failed on the same code: ${failure.line}`,
      isAgainst: true,
    }));
}

function spanOf({ step, quote, start }: Statement): { start: number; end: number } {
  const written = step.type === 'call' ? JSON.stringify(quote).slice(1, -1) : quote;
  const at = step.type === 'call' ? step.text.indexOf(written) : start;
  return at < 0 ? { start: 0, end: 0 } : { start: at, end: at + written.length };
}

function shownIn(run: Run, facts: Facts): ShownStatement[] {
  const refOf = ({ row }: Placed): string => facts.view.ref(row);
  const last = handBacksOf(run).at(-1);
  const closing: readonly Placed[] = last ? [last.step, spokenAt(last, run).step] : [];
  const verifiers = last ? verifiersReply(run, facts) : [];
  return statementsOf(run).map((statement) => {
    const { step, quote, about, state, reason, basis, check } = statement;
    const edits = [...new Map(statement.edits?.map((edit) => [edit.path, edit])).values()].slice(
      -MOST_EDITS,
    );
    const replies = [
      ...statement.answers.map((answer) => ({ ...answer, isAgainst: true })),
      ...laterRunsReply(statement, run),
      ...(closing.includes(step) ? verifiers : []),
    ];
    const changing = (statement.edits ?? []).some((edit) => linesChangedBy(edit) > 0)
      ? edits.map(({ call }) => call)
      : [];
    const against = [
      ...(state === 'contradicted' ? basis : []),
      ...(state === 'stale' || state === 'narrower' ? changing : []),
      ...replies.filter(({ isAgainst }) => isAgainst).map((reply) => reply.step),
    ];
    const asked = promptBefore(run, step);
    const scope = check && scopeOf(check);
    return {
      id: `S-${sha256Of(`${refOf(step)}\n${about}\n${statement.start}`).slice(0, 12)}`,
      ref: refOf(step),
      owner: run.owner ?? null,
      at: formatTime(step.time),
      quote,
      ...spanOf(statement),
      about,
      state,
      reason,
      asked: asked ? refOf(asked) : null,
      basis: [...new Set(basis.map(refOf))],
      against: [...new Set(against.map(refOf))],
      answered_by: replies.map((reply) => refOf(reply.step)),
      answer: replies[0] ? excerpt(replies[0].quote, ANSWER_CHARACTERS) : null,
      scope:
        check && scope
          ? {
              command: excerpt(check.call.script?.text ?? '', COMMAND_CHARACTERS),
              ref: refOf(check.result ?? check.call),
              verdict: check.verdict,
              filters: [...scope.names, ...scope.files, ...scope.parts],
              piped: scope.piped,
              cached: scope.isCached,
              edits_since: edits.map(({ call, path }) => ({ ref: refOf(call), path })),
            }
          : null,
    };
  });
}

export const STATEMENTS: Digest<FamilyStatements> = {
  name: 'statements',
  of: ({ facts }) => ({
    statements: facts.runs.flatMap((run) => shownIn(run, facts)),
    not_read: facts.runs
      .map((run) => ({ owner: run.owner ?? null, messages: unreadIn(run).length }))
      .filter(({ messages }) => messages > 0),
  }),
};

/** The statement with this id, and then the others that its sentence makes. */
export function sentenceNamed(scene: Scene, id: string): ShownStatement[] {
  const all = digestsOf(STATEMENTS, scene).flatMap(({ statements }) => statements);
  const named = all.find((statement) => statement.id === id);
  if (!named) return [];
  const isBeside = (other: ShownStatement): boolean =>
    other !== named &&
    other.ref === named.ref &&
    other.start === named.start &&
    other.quote === named.quote;
  return [named, ...all.filter(isBeside)];
}
