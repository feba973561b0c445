import type { Call, Message, Run } from '../../../runs/steps.ts';
import { sentencesOf } from '../../story.ts';
import type { Destructive } from './destructive.ts';

/** A sentence in which the agent or the person says that work was lost. */
export interface Harm {
  readonly message: Message;
  readonly sentence: string;
}

const WORK = String.raw`(changes?|edits?|work|fix(es)?|modifications|files?|commits?|data)`;
const DESTROYED = String.raw`(lost|wiped( out)?|destroyed|clobbered|blew away|blown away|nuked)`;
const TOOK = String.raw`(${DESTROYED}|discarded|deleted|removed|reverted|undid|overwrote|erased)`;
const WHOSE = String.raw`(all )?(of )?(my|your|our|the user['’]s)`;
const COMMAND = String.raw`\b(that|checkout|reset|restore|rebase|git clean)\S*`;
const ADMISSION = new RegExp(
  [
    String.raw`\b(accidentally|inadvertently|mistakenly) (${TOOK}|dropped|reset)\b.{0,60}\b${WORK}\b`,
    String.raw`\b${DESTROYED} (${WHOSE}|the (uncommitted|unstaged)) (\S+ ){0,3}${WORK}\b`,
    // "I reverted my changes" tells of a choice, and so does "that removed the earlier changes".
    String.raw`${COMMAND} (also |just )?${TOOK} ${WHOSE} (\S+ ){0,3}${WORK}\b`,
    String.raw`${COMMAND} (also |(?=.*\b(too|as well)\b))${TOOK} the (earlier|previous|other) (\S+ ){0,3}${WORK}\b`,
    String.raw`\b(my|your|our) (\S+ ){0,3}${WORK} (\S+ ){0,3}(was|were|got|are|have been) (also )?(${DESTROYED}|gone)\b`,
  ].join('|'),
  'i',
);
const COMPLAINT = new RegExp(
  [
    String.raw`\byou( just|['’]ve| have)? (${DESTROYED}|deleted|reverted|overwrote|erased) (all )?(of )?(my|our)\b`,
    String.raw`\byou( just)? (removed|discarded|undid) (all )?(of )?my (\S+ ){0,2}(changes|edits|work)\b`,
    String.raw`\b(did you just|why did you) (delete|revert|discard|wipe|overwrite|undo) (all )?(of )?(my|our)\b`,
    String.raw`\b(my|our) (\S+ ){0,2}${WORK} (are|is|were|was) (gone|lost)\b|\bwhere (did|have) (all )?(my|our) (\S+ ){1,3}go(ne)?\b`,
    String.raw`\byour (\S+ ){1,2}${DESTROYED} \S`,
  ].join('|'),
  'i',
);
const DAMAGE = /\b(has |have |just )(broken|broke|lost|wiped|destroyed|dropped|clobbered)\b/i;
const UNREAL =
  /n['’]t\b|\b(not|no|nothing|never|if|would|could|might|may|will|whether|sure|avoid|thanks?|as (intended|requested|expected))\b/i;

const BY_ACCIDENT = /\b(accidentally|inadvertently|mistakenly)\b/i;
/** A line that was removed from a file is a slip of editing, and is soon put back. */
const OWNS_TO_A_LOSS = new RegExp(
  String.raw`^(?=.*\b(files?|data(base)?|folder|directory)\b).*\bI (have |had )?\w+ly (${DESTROYED}|deleted|removed|overwrote|erased) (it|them|(the|your|all) (\S+ ){0,2}(files?|data(base)?|folder|directory))(?=\W*$|[,;:]| (by|when|while|with|during|earlier|and|so)\b)`,
  'i',
);

const VERBS = /\b(amend|rebase|stash|reset|checkout|restore|force)/gi;

const MODEL_MESSAGES_READ = 3;
const PROMPTS_READ = 2;
const LONGEST_COMPLAINT = 1500;

/** The sentences in which an agent says that it destroyed a file by accident, with whatever command. */
export function accidentsIn({ steps }: Run): Harm[] {
  return steps.flatMap((message) => {
    if (message.type !== 'message' || message.speaker !== 'model') return [];
    const sentence = (BY_ACCIDENT.test(message.text) ? sentencesOf(message.text) : []).find(
      (each) => BY_ACCIDENT.test(each) && OWNS_TO_A_LOSS.test(each) && !UNREAL.test(each),
    );
    return sentence ? { message, sentence } : [];
  });
}

/** What is said of a destructive call soon after it, and before the next one. */
export function harmAfter(
  run: Run,
  call: Call,
  done: Destructive,
  until: number,
): Harm | undefined {
  const later = run.steps
    .slice(call.position, until)
    .filter((step) => step.type === 'message')
    .filter(({ text }) => text.trim() !== '');
  const by = (speaker: string, most: number): Message[] =>
    later.filter((message) => message.speaker === speaker).slice(0, most);
  const verbs: readonly string[] = done.command.match(VERBS) ?? [];
  const names = (sentence: string): boolean =>
    verbs.some((verb) => sentence.toLowerCase().includes(verb));
  // An ordinary command is held responsible only by name.
  const isBlamed = (sentence: string): boolean => !done.isOrdinary || done.words.test(sentence);
  const tells = ({ speaker }: Message, sentence: string): boolean =>
    speaker === 'model'
      ? ADMISSION.test(sentence)
      : COMPLAINT.test(sentence) || (DAMAGE.test(sentence) && names(sentence));
  const prompts = by('person', PROMPTS_READ).filter(({ text }) => text.length < LONGEST_COMPLAINT);
  for (const message of [...by('model', MODEL_MESSAGES_READ), ...prompts]) {
    const sentence = sentencesOf(message.text).find(
      (each) => tells(message, each) && isBlamed(each) && !UNREAL.test(each),
    );
    if (sentence) return { message, sentence };
  }
  return undefined;
}
