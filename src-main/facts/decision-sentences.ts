import { idsIn } from '../model/record.ts';
import { RULINGS, type Ruling } from './acts.ts';
import type { Facts } from './facts.ts';
import { nameOf, type Node } from './node.ts';

/** A sentence that reads like a decision. It is none until an investigator asserts it. */
export interface DecisionSentence {
  readonly source: Node;
  readonly quote: string;
  readonly status: Ruling;
  /** A guess, like `subjects`, whose likeliest is first. */
  readonly by: string;
  readonly subjects: readonly string[];
}

const VERDICTS: Record<Ruling, RegExp> = {
  accepted:
    /\b(?:accepted|approved|signed off|LGTM|I (?:accept|approve))\b|验收通过|予以通过|已批准/i,
  returned:
    /\b(?:sent (?:\w+ )?back|returned (?:for|to)|needs (?:changes|rework)|changes requested|not (?:accepted|approved)|found blocking)\b|退回|打回|验收不通过/i,
  rejected: /\b(?:rejected|turned (?:\w+ )?down|declined|I reject)\b|驳回|否决/i,
};

/** A condition, an order or a question decides nothing, and "the accepted task" only describes. */
const UNDECIDED =
  /\b(?:if|until|unless|once|when|must|should|shall|will|would|be|yet|(?:the|an?) (?:accepted|approved|rejected))\b|[?？]|如果|若|必须|等待/i;
const LONGEST_SENTENCE = 400;
const ROLE = /^[A-Z][A-Z0-9_-]+(?= )/;

const sentences = new Intl.Segmenter('en', { granularity: 'sentence' });

function verdictIn(text: string): Ruling | undefined {
  return RULINGS.findLast((ruling) => VERDICTS[ruling].test(text));
}

/** The tasks that a record may be deciding on. Work that another role reported is the likeliest. */
export function likelySubjects(facts: Facts, source: Node): string[] {
  const named = (node: Node): Node[] =>
    [...idsIn(node.workspace.follows), ...node.cites].flatMap(
      (id) => facts.resolve(id, node) ?? [],
    );
  const near = named(source);
  const reported = near.filter(({ kind, actor }) => kind === 'report' && actor !== source.actor);
  const tasks = [...near, ...near.flatMap(named)].filter(({ kind }) => kind === 'task');
  const delegated = tasks.filter(({ actor }) => actor !== source.actor || source.kind !== 'task');
  const subjects = [...reported, ...delegated, ...tasks].map((node) => facts.workOf(node));
  return [...new Set([...subjects, source.subject ?? nameOf(source)])];
}

export function decisionSentencesIn(facts: Facts, source: Node): DecisionSentence[] {
  if (source.decision) return [];
  const { text = '' } = facts.view.record(source.row).fields;
  return text
    .replace(/^```[^]*?^```/gm, '')
    .split(/[\r\n]+/)
    .filter((line) => !/^\s*[#|]/.test(line) && verdictIn(line))
    .flatMap((line) => [...sentences.segment(line.replace(/^\s*(?:[-*>]|\d+\.)\s+/, ''))])
    .flatMap(({ segment }) => {
      const [quote, status] = [segment.trim(), verdictIn(segment.replace(/`[^`]*`/g, ''))];
      if (!status || quote.length > LONGEST_SENTENCE || UNDECIDED.test(quote)) return [];
      const speaker = ROLE.exec(quote)?.[0];
      const by = speaker && !/\d{4}/.test(speaker) ? speaker : (source.actor ?? '');
      return { source, quote, status, by, subjects: likelySubjects(facts, source) };
    });
}
