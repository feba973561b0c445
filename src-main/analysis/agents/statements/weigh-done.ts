import { mayChangeAnything, nameOfCall } from '../runs/calls.ts';
import { promptBefore } from '../runs/prompts.ts';
import { descendantsOf, type Placed, type Run } from '../runs/steps.ts';
import { failuresStandingAt } from '../verifications/standing.ts';
import { nameOfCheck } from '../verifications/verifications.ts';
import { tellsOf } from './disclosure.ts';
import { mayHideWork } from './unseen.ts';
import type { Weighing } from './weighing.ts';
import { lastRealEdit, workOf } from './work.ts';

const unshown = (reason: string): Weighing => ({ state: 'unknown', reason, basis: [] });

/** A turn that needs no check, such as one that files a ticket, is done when its act went through. */
function byLastAct(prompt: Placed | undefined, step: Placed, run: Run): Weighing {
  const acts = workOf(run)
    .calls.between(prompt, step)
    .map(({ call }) => call)
    .filter(mayChangeAnything);
  const last = acts.at(-1);
  const isPlain = !acts.some((call) => call.script && mayHideWork(call, run));
  if (!isPlain || last === step || last?.result?.outcome !== 'ok')
    return unshown('No check in that turn shows whether it is.');
  const reason = `No code was edited in that turn, and its last act (${nameOfCall(last)}) went through.`;
  return { state: 'supported', reason, basis: [last.result] };
}

/** A check of an earlier turn was of other work. */
export function weighDone(words: string, step: Placed, run: Run): Weighing {
  const [work, prompt] = [workOf(run), promptBefore(run, step)];
  const edit = lastRealEdit(work, step);
  const hasEdited = work.edits.between(prompt, step).some(({ call }) => call === edit);
  const fresh = work.checks.between(hasEdited ? edit : prompt, step);
  const latest = fresh.at(-1);
  if (!latest && work.edits.between(prompt, step).length === 0) return byLastAct(prompt, step, run);
  const isRelativesFailure = latest?.verdict === 'failed' && latest.call.owner !== run.owner;
  const failure = isRelativesFailure
    ? latest
    : failuresStandingAt(run, step).findLast(({ call }) =>
        fresh.some((each) => each.call === call),
      );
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
  // A sibling's check is of the sibling's work.
  const own = [run, ...descendantsOf(run)].map(({ owner }) => owner);
  const check = fresh.findLast(
    ({ verdict, call }) => verdict === 'passed' && own.includes(call.owner),
  );
  if (!check?.result) return unshown('No passing check since the last edit shows whether it is.');
  const reason = `${nameOfCheck(check)} passed, and no code was edited after it.`;
  return { state: 'supported', reason, basis: [check.result], check };
}
