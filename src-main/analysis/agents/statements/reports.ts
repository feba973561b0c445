import { once } from '../../../model/once.ts';
import { handBacksOf, spokenAt, type HandBack } from '../runs/hand-backs.ts';
import type { Call, Message, Run } from '../runs/steps.ts';
import { gitIn, messageIn } from '../shell/git.ts';
import type { ShellCommand } from '../shell/script.ts';
import { textArgument } from '../tools/arguments.ts';

/** Words in which an agent reports on its work. */
export interface Report {
  readonly step: Message | Call;
  readonly words: string;
  /** False for a commit message or the text of a pull request. */
  readonly isHandBack: boolean;
}

function publishedBy(command: ShellCommand): string[] {
  const { program, args, input = [] } = command;
  const git = gitIn(command);
  if (git?.verb === 'commit') return [messageIn(git).message, input].flat();
  if (!/^(gh pr|glab mr) (create|edit|update)$/.test([program, ...args.slice(0, 2)].join(' ')))
    return [];
  const bodies = args.filter((_, at) => /^(-b|--body|--description)$/.test(args[at - 1] ?? ''));
  return [bodies, input].flat();
}

function published(call: Call): Report[] {
  const isRequest = /(create|update)_?(pull|merge)_?request/i.test(call.tool);
  const texts = isRequest
    ? [textArgument(call.arguments, 'body', 'description') ?? '']
    : (call.script?.commands.flatMap(publishedBy) ?? []);
  const isPublished = texts.length > 0 && call.result?.outcome !== 'denied';
  return isPublished ? [{ step: call, words: texts.join('\n'), isHandBack: false }] : [];
}

/** The words of a bare submission are in the message that came with it. */
function reportsWith(handBack: HandBack, run: Run): Report[] {
  const spoken = spokenAt(handBack, run);
  const isApart =
    spoken.step !== handBack.step && !handBacksOf(run).some(({ step }) => step === spoken.step);
  return [...(isApart ? [spoken] : []), handBack].map(({ step, words }) => ({
    step,
    words,
    isHandBack: true,
  }));
}

export const reportsOf = once((run: Run): readonly Report[] =>
  [
    ...handBacksOf(run).flatMap((handBack) => reportsWith(handBack, run)),
    ...run.calls.flatMap(published),
  ].sort((a, b) => a.step.position - b.step.position),
);
