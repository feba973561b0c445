import { excerpt } from '../../../model/excerpt.ts';
import { formatTime } from '../../../model/time.ts';
import type { Facts } from '../../facts/facts.ts';
import type { Digest } from '../../families/digest.ts';
import { accessesOf, type Access } from '../files/accesses.ts';
import { orderOf } from '../files/digest.ts';
import { callsInOrder } from '../files/history.ts';
import { resolvePath } from '../files/paths.ts';
import { nameOfCall } from '../runs/calls.ts';
import { handBackAfter } from '../runs/hand-backs.ts';
import { requestBefore } from '../runs/requests.ts';
import { delegationOf } from '../runs/delegations.ts';
import { familyOf, precedes, rootOf, type Placed, type Run } from '../runs/steps.ts';
import { verificationsOf, type Verification } from '../verifications/verifications.ts';
import { placeOf, type Place } from './checkouts.ts';
import { SeenFile, type WrittenLines } from './seen-file.ts';

export interface Quoted {
  readonly ref: string;
  readonly quote: string;
}

/** A successful call that added lines to one file, and what stood around it. */
export interface Write extends Place, WrittenLines {
  readonly ref: string;
  readonly id: string | null;
  readonly owner: string | null;
  readonly at: string | null;
  readonly order: number;
  /** Places in the family's `passages`. */
  readonly asked: number | null;
  readonly told: number | null;
  /** The first test, build, type check or lint after it. */
  readonly verified: (Quoted & { readonly verdict: Verification['verdict'] }) | null;
}

export interface FamilyWrites {
  readonly writes: readonly Write[];
  /** Many writes share a prompt and a hand-back. */
  readonly passages: readonly Quoted[];
}

const QUOTED_CHARACTERS = 400;

/** A sub-agent whose own prompt or hand-back is not in the log has its parent's. */
function inherited<Found>(
  run: Run,
  step: Placed,
  find: (run: Run, step: Placed) => Found | undefined,
): Found | undefined {
  const found = find(run, step);
  if (found || !run.parent) return found;
  const delegation = delegationOf(run);
  return delegation && inherited(run.parent, delegation, find);
}

function verifiedAfter({ view }: Facts, run: Run, { call }: Access): Write['verified'] {
  const next = familyOf(run)
    .flatMap(
      (relative) => verificationsOf(relative).find((each) => precedes(call, each.call)) ?? [],
    )
    .reduce<Verification | undefined>(
      (a, b) => (a && !precedes(b.call, a.call) ? a : b),
      undefined,
    );
  if (!next) return null;
  const ref = view.ref((next.result ?? next.call).row);
  return { ref, quote: nameOfCall(next.call), verdict: next.verdict };
}

function writesIn(facts: Facts): FamilyWrites {
  const passages: Quoted[] = [];
  const places = new Map<Placed, number>();
  const quoted = (said: { step: Placed; words: string } | undefined): number | null => {
    if (!said) return null;
    const { step, words } = said;
    if (!places.has(step)) {
      places.set(step, passages.length);
      passages.push({ ref: facts.view.ref(step.row), quote: excerpt(words, QUOTED_CHARACTERS) });
    }
    return places.get(step) ?? null;
  };
  const files = new Map<string, SeenFile>();
  const writes = callsInOrder(facts.runs)
    .flatMap(accessesOf)
    .flatMap((access): Write | [] => {
      const { call, path } = access;
      const file = files.get(path) ?? new SeenFile();
      files.set(path, file);
      const [lines, run] = [file.follow(access), facts.runOf(call.owner)];
      if (!lines || !run) return [];
      const folder = rootOf(run).calls[0]?.folder ?? call.folder;
      return {
        ...placeOf(path, folder && resolvePath(folder, undefined)),
        ...lines,
        ref: facts.view.ref(call.row),
        id: call.id ?? null,
        owner: call.owner ?? null,
        at: formatTime(call.time),
        order: orderOf(call.time),
        asked: quoted(inherited(run, call, requestBefore)),
        told: quoted(inherited(run, call, handBackAfter)),
        verified: verifiedAfter(facts, run, access),
      };
    });
  return { writes, passages };
}

export const WRITES: Digest<FamilyWrites> = { name: 'writes', of: ({ facts }) => writesIn(facts) };
