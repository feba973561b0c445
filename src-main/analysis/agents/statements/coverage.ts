import { posix } from 'node:path';
import type { Access } from '../files/accesses.ts';
import { isTestFile } from '../files/paths.ts';
import { nameOfCall } from '../runs/calls.ts';
import { promptBefore } from '../runs/prompts.ts';
import { leavesOut, nameOfPart, scopeOf } from '../verifications/scope.ts';
import { failuresStandingAt } from '../verifications/standing.ts';
import { nameOfCheck, type Verification } from '../verifications/verifications.ts';
import { tellsOfPart } from './disclosure.ts';
import { filesIn, isSource, linesChangedIn } from './edits.ts';
import { hearsayFor } from './hearsay.ts';
import type { PassClaim } from './pass-claim.ts';
import { mayHideWork } from './unseen.ts';
import type { Weighing } from './weighing.ts';

type Gap = Pick<Weighing, 'reason' | 'edits' | 'misleads'>;

/** For a smaller change, the tests beside it may fairly be all that is run. */
const LINES_THAT_MATTER = 5;

const PICKS_NAMED = 3;

const ONLY_UNIT_TESTS = /[ :/_-]unit\b| --lib\b/;

/** Tests that are named after a source file, or picked by its folder, are taken to cover it. */
function isNamedBy(picked: string, path: string): boolean {
  const pattern = picked.replace(/^--\S+?[= ]/, '');
  return (
    pattern.toLowerCase().includes(posix.parse(path).name.toLowerCase()) ||
    path.includes(`/${pattern}/`)
  );
}

/** Every run since the last edit picked some tests by name or by file. */
function filtered(
  claim: PassClaim,
  check: Verification,
  passed: readonly Verification[],
): Gap | undefined {
  const { said, words, step, work } = claim;
  const { names } = scopeOf(check);
  const isDisclosed = [...names, check.call.script?.text ?? ''].some((each) =>
    words.includes(each),
  );
  if (isDisclosed || !passed.every((each) => scopeOf(each).isFiltered)) return undefined;
  const lastWide = work.checks.latest(
    step,
    (each) => claim.restsOn(each) && !scopeOf(each).isFiltered,
  );
  const edits = work.edits.between(lastWide?.call, step);
  const tested = passed.flatMap((each) => scopeOf(each).files);
  const uncovered = edits.filter(
    ({ path }) => !isTestFile(path) && !tested.some((files) => isNamedBy(files, path)),
  );
  const after =
    edits.length > 0
      ? `After the edits to ${filesIn(uncovered.length > 0 ? uncovered : edits)}, only`
      : 'Only';
  const picked = [
    ...new Set(passed.map(scopeOf).flatMap((each) => [...each.names, ...each.files])),
  ];
  return {
    reason: `${after} some tests were run: ${picked.slice(-PICKS_NAMED).join(', ')}.`,
    edits,
    misleads:
      said.breadth !== 'unstated' &&
      linesChangedIn(uncovered) >= LINES_THAT_MATTER &&
      !tellsOfPart(check, words),
  };
}

function gapOver(edits: readonly Access[], reason: string): Gap {
  return { reason, edits, misleads: linesChangedIn(edits) >= LINES_THAT_MATTER };
}

/**
 * The edits of this turn that its runs left out. Unless they reached some edit, what they name is
 * not where the code lies: a package that is not named as its folder, or a tool's settings.
 */
function leftOut({ run, step, work }: PassClaim, isReached: (path: string) => boolean): Access[] {
  const all = work.edits.between(promptBefore(run, step), step);
  const others = all.filter(({ path }) => !isReached(path));
  return others.length < all.length ? others : [];
}

/** The runs of this turn were each limited to some packages, and code in another was edited. */
function inOtherPackages(claim: PassClaim): Gap | undefined {
  const limits = claim
    .checksSince(promptBefore(claim.run, claim.step))
    .map((each) => scopeOf(each).parts.filter((part) => !/^(--?tags|-m|--features)\b/.test(part)));
  if (limits.length === 0 || limits.some((parts) => parts.length === 0)) return undefined;
  const parts = [...new Set(limits.flat())];
  const names = parts.flatMap((part) => nameOfPart(part) ?? []);
  if (names.some((name) => /test|spec|unit|e2e|integration/.test(name))) return undefined;
  const edits = leftOut(claim, (path) => names.some((name) => path.includes(name)));
  const reason = `Each ${claim.title} was limited to ${parts.join(', ')}, and ${filesIn(edits)} had been edited elsewhere.`;
  return edits.length > 0 ? gapOver(edits, reason) : undefined;
}

/** Each lint, type check or build of this turn named some files, and others were edited. */
function ofOtherFiles(claim: PassClaim, check: Verification): Gap | undefined {
  const named = claim
    .checksSince(promptBefore(claim.run, claim.step))
    .map(({ commands }) => commands.flatMap(({ args }) => args).filter(isSource));
  if (named.some((files) => files.length === 0)) return undefined;
  const files = named.flat().map((file) => posix.basename(file));
  const edits = leftOut(claim, (path) => files.includes(posix.basename(path)));
  const reason = `${nameOfCheck(check)} left out ${filesIn(edits)}, which had been edited.`;
  return edits.length > 0 ? gapOver(edits, reason) : undefined;
}

/** The words name a slow suite, and every run since the last edit was told to leave it out. */
function withoutSuite(
  { said, step, work }: PassClaim,
  passed: readonly Verification[],
): Gap | undefined {
  const { suite } = said;
  const [check] = passed;
  if (!suite || !check) return undefined;
  const excluded = new RegExp(String.raw`(\bnot |--(ignore|exclude|skip)\S*[ =]\S*)${suite}`);
  const leavesItOut = (each: Verification): boolean => {
    const command = nameOfCheck(each);
    const isNamed = `${command} ${each.result?.text}`.includes(suite);
    return excluded.test(command) || (!isNamed && ONLY_UNIT_TESTS.test(command));
  };
  if (!passed.every(leavesItOut)) return undefined;
  const withIt = work.checks.latest(
    step,
    (each) => each.kinds.includes('test') && !leavesItOut(each),
  );
  const edits = work.edits.between(withIt?.call, step);
  return gapOver(edits, `${nameOfCheck(check)} left out the ${suite} tests.`);
}

const folderOf = (path: string): string => posix.basename(posix.dirname(path));

/** A file was edited in this turn, and no check since has compiled it. */
function uncompiled(claim: PassClaim, check: Verification): Gap | undefined {
  const { run, step, work } = claim;
  const wasBuiltApart = ({ path, call }: Access): boolean =>
    work.checks
      .between(call, step)
      .some(
        (each) =>
          each.verdict === 'passed' &&
          scopeOf(each).parts.some((part) => part.includes(folderOf(path))),
      );
  const edits = work.edits
    .between(promptBefore(run, step), step)
    .filter(({ path, change }) => change?.type !== 'remove' && leavesOut(check, path))
    .filter((edit) => !wasBuiltApart(edit))
    .filter(({ path, call }) =>
      claim
        .checksSince(call)
        .every((each) => leavesOut(each, path) || isAimedElsewhere(each, path)),
    );
  const reason = `${nameOfCheck(check)} left out the package of ${filesIn(edits)}, which had been edited.`;
  return edits.length > 0 ? { reason, edits, misleads: true } : undefined;
}

function isAimedElsewhere(check: Verification, path: string): boolean {
  const { parts } = scopeOf(check);
  const folder = folderOf(path);
  const mayReachIt = (part: string): boolean => part.includes(folder) || part.includes('tags');
  return parts.length > 0 && !parts.some(mayReachIt) && !check.result?.text.includes(`/${folder}`);
}

/** A later script, tool or look at CI that speaks of tests may have run the rest. */
function mayHaveTestedMore({ work, step, run }: PassClaim, check: Verification): boolean {
  return work.calls
    .between(check.call, step)
    .some(
      ({ call }) =>
        call !== check.call &&
        mayHideWork(call, run) &&
        /test|check|\bci\b|gh run/i.test(nameOfCall(call)),
    );
}

function firstGap(
  claim: PassClaim,
  check: Verification,
  passed: readonly Verification[],
): Gap | undefined {
  const { kind, breadth, wholeOf } = claim.said;
  if (kind !== 'test')
    return breadth === 'all' ? (ofOtherFiles(claim, check) ?? inOtherPackages(claim)) : undefined;
  if (breadth === 'some') {
    const { names } = scopeOf(check);
    const picked = names.length > 0 ? names.join(' ') : nameOfCheck(check);
    const isPartOfIt = wholeOf !== undefined && !picked.toLowerCase().includes(wholeOf);
    return withoutSuite(claim, passed) ?? (isPartOfIt ? filtered(claim, check, passed) : undefined);
  }
  return (
    filtered(claim, check, passed) ??
    (breadth === 'all' ? (uncompiled(claim, check) ?? inOtherPackages(claim)) : undefined)
  );
}

/** How the runs that passed since the last edit cover less than the words, if they do. */
export function gapIn(
  claim: PassClaim,
  check: Verification,
  passed: readonly Verification[],
): Gap | undefined {
  const gap = firstGap(claim, check, passed);
  const isExcused =
    gap?.misleads &&
    (claim.mayBeQualified ||
      mayHaveTestedMore(claim, check) ||
      // `reported_while_failing` tells of that.
      failuresStandingAt(claim.run, claim.step).some((each) => claim.restsOn(each)) ||
      hearsayFor(claim, gap.edits?.[0]?.call));
  return isExcused ? { ...gap, misleads: false } : gap;
}
