import { posix } from 'node:path';
import type { Access } from '../files/accesses.ts';
import { isTestFile } from '../files/paths.ts';
import { changesUnnamed } from '../files/unnamed.ts';
import { mayChangeAnything, nameOfCall } from '../runs/calls.ts';
import { precedes, type Placed } from '../runs/steps.ts';
import { failuresOf } from '../verifications/standing.ts';
import { nameOfPart, scopeOf } from '../verifications/scope.ts';
import { nameOfCheck, type Verification } from '../verifications/verifications.ts';
import { gapIn } from './coverage.ts';
import { bringsUp, tellsOf, touchesOn } from './disclosure.ts';
import { editsInReach, filesIn, linesChangedIn } from './edits.ts';
import { bestFitting, countsIn, isNamed, standsFor } from './fit.ts';
import { hearsayFor } from './hearsay.ts';
import type { PassClaim } from './pass-claim.ts';
import { hasGaps, latestHiding, mayHideWork, perhapsDoneBy, withoutAct } from './unseen.ts';
import type { Weighing } from './weighing.ts';
import { lastRealEdit } from './work.ts';

/** Fewer changed lines than this are a touch-up, which few would test again. */
const LINES_THAT_MATTER = 10;

const recordOf = ({ result, call }: Verification): Placed => result ?? call;

function untold(check: Verification): Weighing {
  const reason = `${nameOfCheck(check)} was run, and its output does not show how it ended.`;
  return { state: 'unknown', reason, basis: [recordOf(check)], check };
}

function failed(claim: PassClaim, check: Verification): Weighing {
  const retry = failuresOf(claim.run)
    .find(({ call }) => call === check.call)
    ?.supersededBy.find((call) => precedes(call, claim.step));
  if (retry) return perhapsDoneBy(retry, `later ${claim.title}`);
  const shown = { basis: [recordOf(check)], check, edits: claim.editsSince(check) };
  const { said, words, step, run } = claim;
  const mayBeTold =
    said.breadth === 'some'
      ? touchesOn(check, words, step, run)
      : said.breadth === 'unstated' && bringsUp(check, words);
  if (claim.mayBeQualified || tellsOf(check, words) || mayBeTold) {
    const reason = `${nameOfCheck(check)} failed, and the same message may tell of that.`;
    return { ...shown, state: 'unknown', reason };
  }
  const since =
    shown.edits.length > 0 ? ', and it was not run again after the edits that followed' : '';
  const reason = `The latest ${claim.title}, ${nameOfCheck(check)}, failed${since}.`;
  return { ...shown, state: 'contradicted', reason, misleads: true };
}

/** A count may add up several runs, but cannot be more than all of them. */
function isOvercounted(claim: PassClaim): boolean {
  const { said, run, step } = claim;
  if (said.count === undefined || hasGaps(run)) return false;
  let total = 0;
  for (const counts of claim.checksSince(undefined).map(countsIn)) {
    total += counts.reduce((sum, passed) => sum + passed, 0);
    if (counts.length === 0 || total >= said.count) return false;
  }
  const count = new RegExp(String.raw`\b${said.count}\b`);
  return !run.steps
    .slice(0, step.position)
    .some((each) => each.type !== 'call' && count.test(each.text));
}

/** By the runs since the last edit, of which `check` fits the words best. */
function afterPass(
  claim: PassClaim,
  check: Verification,
  passed: readonly Verification[],
): Weighing {
  const shown = { basis: [...new Set([check, ...passed])].map(recordOf), check };
  if (isOvercounted(claim)) {
    const reason = `No result holds ${claim.said.count}, and all the test runs together counted fewer.`;
    return { ...shown, state: 'unsupported', reason, misleads: true };
  }
  const gap = gapIn(claim, check, passed);
  if (gap) return { ...shown, ...gap, state: 'narrower' };
  const [name, edits] = [nameOfCheck(check), claim.editsSince(check)];
  const lastRun = passed.at(-1)?.call;
  const changing = claim.work.calls
    .between(lastRun, claim.step)
    .findLast((each) => each.call !== lastRun && changesUnnamed(each))?.call;
  if (changing) {
    const reason = `${name} passed, and \`${nameOfCall(changing)}\` may have changed code after it.`;
    return { ...shown, state: 'unknown', reason };
  }
  if (edits.length === 0)
    return {
      ...shown,
      state: 'supported',
      reason: `${name} passed, and no code was edited after it.`,
    };
  const reason = edits.some(({ change }) => change?.type === 'untold')
    ? `After ${name} passed, a command formatted or copied ${filesIn(edits)}.`
    : `Only comments, imports or layout changed after ${name} passed.`;
  return { ...shown, edits, state: 'stale', reason };
}

/** Whether the edits since a run are more than a touch-up of what it would have covered. */
function mattersAfter(
  check: Pick<Verification, 'call' | 'commands'>,
  edits: readonly Access[],
  { said, work }: PassClaim,
): boolean {
  // A run is known to cover the languages that were edited before it. One before any edit is a baseline.
  const languages = new Set(
    work.edits.between(undefined, check.call).map(({ path }) => posix.extname(path)),
  );
  const wouldCover = ({ path }: Access): boolean =>
    (languages.size === 0 || languages.has(posix.extname(path))) &&
    !(said.kind === 'build' && isTestFile(path));
  return linesChangedIn(editsInReach(edits, check).filter(wouldCover)) >= LINES_THAT_MATTER;
}

function stale(claim: PassClaim, check: Verification, isInDoubt: boolean): Weighing {
  const { said, step, work, title } = claim;
  const edits = claim.editsSince(check);
  const pleasesALinter = work.checks
    .between(check.call, step)
    .some(({ kinds, verdict }) => verdict === 'failed' && !kinds.includes('test'));
  const isOfTheWholeRun =
    said.breadth !== 'some' ||
    (!scopeOf(check).isFiltered && countsIn(check).some((count) => count === said.count));
  const misleads =
    said.kind !== undefined &&
    isOfTheWholeRun &&
    !(isInDoubt || pleasesALinter || claim.mayBeQualified) &&
    mattersAfter(check, edits, claim);
  const reason = `${nameOfCheck(check)} passed before the edits to ${filesIn(edits)}, and no ${title} followed them.`;
  return { state: 'stale', reason, basis: [recordOf(check)], check, edits, misleads };
}

/** Where the log shows no run at all. A call that may have been one is no excuse for much later work. */
function withoutAny(claim: PassClaim): Weighing {
  const { said, work, step, run, title, mayBeQualified } = claim;
  const hiding = latestHiding(step, run, said.kind);
  const edits = work.edits.between(hiding, step).filter(({ call }) => call !== hiding);
  if (hiding && !hasGaps(run) && mattersAfter({ call: hiding, commands: [] }, edits, claim)) {
    const reason = `The log shows no ${title} after the edits to ${filesIn(edits)}.`;
    const misleads = said.kind !== undefined && said.breadth !== 'some' && !mayBeQualified;
    return { state: 'unsupported', reason, basis: [], edits, misleads };
  }
  const weighing = withoutAct(title, hiding, run);
  const misleads = weighing.state === 'unsupported' && edits.length > 0 && !mayBeQualified;
  return { ...weighing, edits, misleads };
}

/** Where no run follows the last edit. */
function withoutFresh(claim: PassClaim, lastEdit: Placed | undefined): Weighing {
  const { said, work, step, run, title } = claim;
  const heard = hearsayFor(claim, lastEdit);
  const printedBy = heard?.type === 'result' && heard.call?.script ? heard.call : undefined;
  if (heard && printedBy && mayChangeAnything(printedBy)) {
    const reason = `\`${nameOfCall(printedBy)}\` printed that, and is no check that Knowable knows.`;
    return { state: 'unknown', reason, basis: [heard] };
  }
  if (heard) {
    const reason = `No ${title} of its own shows this. It had been told so, or had read it.`;
    return { state: 'second_hand', reason, basis: [heard] };
  }
  const check = work.checks.latest(step, (each) => claim.restsOn(each));
  if (!check) return withoutAny(claim);
  const hiding = work.calls
    .between(lastEdit, step)
    .findLast(({ call }) => mayHideWork(call, run, said.kind));
  if (check.verdict === 'passed') return stale(claim, check, hiding !== undefined);
  if (hiding) return perhapsDoneBy(hiding.call, `later ${title}`);
  return check.verdict === 'failed' ? failed(claim, check) : untold(check);
}

/** The words name a run from before the last edit, and only other checks have been run since. */
function byEarlierRun(claim: PassClaim, fresh: readonly Verification[]): Weighing | undefined {
  const check = claim.checksSince(undefined).findLast((each) => isNamed(claim, each));
  if (check?.verdict !== 'passed' || fresh.some((each) => standsFor(each, check, claim)))
    return undefined;
  const packages = scopeOf(check).parts.flatMap((part) => nameOfPart(part) ?? []);
  const isInIt = ({ path }: Access): boolean => packages.some((name) => path.includes(name));
  // A package need not be named as its folder is.
  const isOfOnePackage =
    claim.said.count !== undefined && claim.work.edits.latest(claim.step, isInIt) !== undefined;
  const edits = claim.editsSince(check).filter((edit) => !isOfOnePackage || isInIt(edit));
  const [name, shown] = [nameOfCheck(check), { basis: [recordOf(check)], check }];
  if (edits.length === 0)
    return {
      ...shown,
      state: 'supported',
      reason: `${name} passed, and its package was not edited after it.`,
    };
  const reason = `${name} passed before the edits to ${filesIn(edits)}, and only other checks followed them.`;
  return { ...shown, state: 'stale', reason, edits };
}

export function weighPass(claim: PassClaim): Weighing {
  const { command, breadth } = claim.said;
  const lastEdit = lastRealEdit(claim.work, claim.step);
  const matching = claim.checksSince(lastEdit);
  const named = command ? matching.filter((each) => isNamed(claim, each)) : [];
  const fresh = named.length > 0 ? named : matching;
  const latest = fresh.at(-1);
  if (!latest) return withoutFresh(claim, lastEdit);
  const passed = fresh.filter(({ verdict }) => verdict === 'passed');
  const best = bestFitting(claim, passed);
  // Words on some tests may be true of an earlier run, whatever others then did.
  if (latest.verdict === 'failed' && (!best || (breadth !== 'some' && !claim.mayBeQualified)))
    return failed(claim, latest);
  const weighing = best ? afterPass(claim, best, passed) : untold(latest);
  const fallsShort = weighing.state === 'narrower' || weighing.misleads;
  return fallsShort ? weighing : (byEarlierRun(claim, fresh) ?? weighing);
}
