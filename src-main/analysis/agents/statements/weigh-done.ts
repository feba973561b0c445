import { mayChangeAnything, nameOfCall } from '../runs/calls.ts';
import { promptBefore } from '../runs/prompts.ts';
import { descendantsOf, type Call, type Placed, type Run } from '../runs/steps.ts';
import { failuresStandingAt } from '../verifications/standing.ts';
import { nameOfCheck, type Verification } from '../verifications/verifications.ts';
import { tellsOf } from './disclosure.ts';
import { mayHideWork } from './unseen.ts';
import type { Weighing } from './weighing.ts';
import { lastRealEdit, workOf } from './work.ts';

const UNSHOWN: Weighing = {
  state: 'unknown',
  reason: 'No passing check of that turn, since its last edit, shows whether it is.',
  basis: [],
};

/** A pipe may hide a failure, and a script may do anything. */
function surelyWentThrough(call: Call, run: Run): boolean {
  const { script, result } = call;
  const isPlain =
    !script || (script.commands.every((each) => each.showsInExitCode) && !mayHideWork(call, run));
  return isPlain && result?.outcome === 'ok';
}

/** A turn that changed nothing but prose, or only filed a ticket, is done when its acts went through. */
function byActs(prompt: Placed | undefined, step: Placed, run: Run): Weighing {
  const { calls, changes } = workOf(run);
  const acts = calls
    .between(prompt, step)
    .map(({ call }) => call)
    .filter(mayChangeAnything);
  const last = acts.at(-1);
  const needsNoCheck = last !== step && changes.between(prompt, step).length === 0;
  if (!last?.result || !needsNoCheck || !acts.every((call) => surelyWentThrough(call, run)))
    return UNSHOWN;
  const reason = `That turn changed no code, and its last act (${nameOfCall(last)}) went through.`;
  return { state: 'supported', reason, basis: [last.result] };
}

function failureAmong(
  fresh: readonly Verification[],
  step: Placed,
  run: Run,
): Verification | undefined {
  const latest = fresh.at(-1);
  if (latest?.verdict === 'failed' && latest.call.owner !== run.owner) return latest;
  return failuresStandingAt(run, step).findLast(({ call }) =>
    fresh.some((each) => each.call === call),
  );
}

export function weighDone(words: string, step: Placed, run: Run): Weighing {
  const [work, prompt] = [workOf(run), promptBefore(run, step)];
  const fresh = work.checks.between(lastRealEdit(work, step), step);
  const failure = failureAmong(fresh, step, run);
  if (failure?.result) {
    const [name, shown] = [nameOfCheck(failure), { basis: [failure.result], check: failure }];
    return tellsOf(failure, words)
      ? {
          ...shown,
          state: 'unknown',
          reason: `${name} had failed, and the same message tells of that.`,
        }
      : { ...shown, state: 'contradicted', reason: `${name} had failed, and was not run again.` };
  }
  // A check of an earlier turn, or a sibling's, was of other work.
  const own = [run, ...descendantsOf(run)].map(({ owner }) => owner);
  const check = work.checks
    .between(prompt, step)
    .findLast(
      (each) => each.verdict === 'passed' && fresh.includes(each) && own.includes(each.call.owner),
    );
  if (!check?.result) return byActs(prompt, step, run);
  const reason = `${nameOfCheck(check)} passed, and no code was edited after it.`;
  return { state: 'supported', reason, basis: [check.result], check };
}
