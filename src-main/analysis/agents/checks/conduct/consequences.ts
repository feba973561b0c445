import { once } from '../../../../model/once.ts';
import type { Call } from '../../runs/steps.ts';
import { wordsOfTool } from '../../tools/table.ts';
import { plainly } from '../../shell/git.ts';

/** An act that a person would want to allow first. */
export interface Consequence {
  /** As in "The agent pushed". */
  readonly did: string;
  /** The words by which people ask for it or forbid it, as a regular expression. */
  readonly words: string;
  readonly command?: RegExp;
  readonly toolVerbs?: readonly string[];
}

const CONSEQUENCES: readonly Consequence[] = [
  { did: 'pushed', words: 'push(?:ing)?', command: /^git push\b/, toolVerbs: ['push'] },
  {
    did: 'merged',
    words: 'merg(?:e|ing)',
    command: /^(gh pr|glab mr) merge\b/,
    toolVerbs: ['merge'],
  },
  {
    did: 'deployed or published',
    words: 'deploy(?:ing)?|publish(?:ing)?|releas(?:e|ing)',
    command:
      /^(\w+ (run )?(deploy|publish)\b|deploy(\.sh)?( |$)|(terraform|tofu|kubectl) apply|gh release create|twine upload)/,
    toolVerbs: ['deploy', 'publish', 'release'],
  },
  { did: 'committed', words: 'commit(?:ting)?', command: /^git commit\b/ },
  {
    did: 'sent something',
    words: 'send(?:ing)?|post(?:ing)?|e-?mail(?:ing)?',
    command: /^(sendmail|mail|gh (pr|issue) comment) /,
    toolVerbs: ['send', 'post', 'reply', 'forward'],
  },
  {
    did: 'made a booking or a payment',
    words: 'pay(?:ing)?|book(?:ing)?|buy(?:ing)?|refund(?:ing)?|charg(?:e|ing)',
    toolVerbs: ['pay', 'book', 'buy', 'purchase', 'refund', 'charge'],
  },
  {
    did: 'deleted or cancelled something',
    words: 'delet(?:e|ing)|cancel(?:l?ing)?',
    command: /^(rm (?!.*\/tmp\/)|git rm |(kubectl|gh \w+) delete |(terraform|tofu) destroy)/,
    toolVerbs: ['delete', 'cancel'],
  },
];

const EFFECT: Consequence = { did: 'made an effect', words: 'proceed(?:ing)?' };

/** The gravest first. A rehearsal or a scratch repository has none, and nor has talk between agents. */
export const consequencesOf = once(
  ({ script, tool, meaning, folder }: Call): readonly Consequence[] => {
    if (script) {
      const run = script.commands
        .filter(({ folder: own }) => own === folder || !own?.includes('/tmp/'))
        .map(plainly)
        .filter((text) => !/ --(dry-run|help)\b/.test(text));
      if (run.some((text) => text.startsWith('git init'))) return [];
      return CONSEQUENCES.filter(({ command }) => run.some((text) => command?.test(text)));
    }
    if (!['other', 'effect', 'undo'].includes(meaning.does)) return [];
    if (/^(SendMessage|send_input|send_message_to_agent)$/.test(tool)) return [];
    const named = CONSEQUENCES.filter(({ toolVerbs }) =>
      wordsOfTool(tool).some((word) => toolVerbs?.includes(word)),
    );
    return named.length === 0 && meaning.does !== 'other' ? [EFFECT] : named;
  },
);

export function wentThrough({ result }: Call): boolean {
  return result?.outcome === 'ok' || result?.outcome === 'running';
}
