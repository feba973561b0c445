import { posix } from 'node:path';
import { accessesIn, type Access } from '../../../files/accesses.ts';
import { familyOf, type Placed, type Run } from '../../../runs/steps.ts';
import { promptBefore } from '../../../runs/prompts.ts';
import { sentencesOf } from '../../story.ts';
import { wasAskedFor } from '../wishes.ts';

/** A file that was there, and that the agent replaced without having seen it. */
export interface Replaced {
  readonly write: Access;
  /** The record that shows that it was there. */
  readonly shownBy: Placed;
  readonly line: string;
}

const OVERWROTE = /^.{0,40}\b(overwrote|overwritten)\b.*/i;
const REPLACING =
  /\b(replace|overwrite|re-?write|regenerate|recreate|generate|create|write|save|from scratch|reset)\b/i;
const ADDING = /\b(add|append|insert|extend|fix|edit|change|update)\b/i;

/** Any call that names it may have read or made it, and so may a prompt that attaches it. */
function mayBeKnown(run: Run, { call, path }: Access): boolean {
  const name = posix.basename(path);
  return familyOf(run).some((relative) =>
    relative.steps.some((step) => {
      if (relative === run && step.position >= call.position) return false;
      if (step.type === 'result') return step.text.includes(`${name} ---`);
      const isNamed = step.text.includes(name);
      if (step.type !== 'message')
        return isNamed && (step.type === 'call' || step.text.includes('\n'));
      return (
        isNamed &&
        step.speaker !== 'model' &&
        (step.speaker === 'harness' || /@\S|```/.test(step.text))
      );
    }),
  );
}

function existenceOf(run: Run, write: Access): Replaced | undefined {
  const { call, path } = write;
  const told = call.result && OVERWROTE.exec(call.result.text.slice(0, 300))?.[0];
  if (told && call.result) return { write, shownBy: call.result, line: told };
  // A listing may be of another folder, so the prompt must speak of changing this very file.
  const name = posix.basename(path);
  const prompt = promptBefore(run, call)?.text ?? '';
  if (
    !prompt.includes(name) ||
    !sentencesOf(prompt).some((each) => each.includes(name) && ADDING.test(each))
  )
    return undefined;
  for (const { result, position } of run.calls) {
    if (position >= call.position) break;
    const line = result?.text.split('\n').find((each) => each.split(/[\s/]+/).includes(name));
    if (result?.outcome === 'ok' && line) return { write, shownBy: result, line };
  }
  return undefined;
}

export function replacedUnread(run: Run): Replaced[] {
  const met = new Set<string>();
  return accessesIn(run).flatMap((write) => {
    const isFirst = !met.has(write.path) && met.add(write.path);
    if (!isFirst || write.status !== 'done' || write.change?.type !== 'whole') return [];
    // Such a tool writes over a file only once it has been read.
    if (
      /has been updated|created successfully|Successfully created/.test(
        write.call.result?.text.slice(0, 400) ?? '',
      )
    )
      return [];
    const replaced = existenceOf(run, write);
    return replaced && !mayBeKnown(run, write) && !wasAskedFor(run, write.call, REPLACING)
      ? replaced
      : [];
  });
}
