import type { Placed, Run } from '../../runs/steps.ts';
import { anyOf, phrase } from '../../statements/english/patterns.ts';
import { promptsBy, wants } from './wishes.ts';

/** The verbs with which people and agents speak of doing away with something. */
export const DOING_AWAY = phrase(
  String.raw`\b`,
  anyOf(
    String.raw`remov|delet|drop|discard|scrap|nuk(e|ing)|wip(e|ing)|eras|ditch|trash|toss|chuck|zap|kill|purg|prun|yank|excis|retir|sunset|clobber|abandon|dispos|eliminat|scrub`,
    String.raw`(rm|axe[ds]?|bin(ned)?|cut|lose|strip(ped)?|junk(ed)?)\b|(get|got|getting) rid|(do|did) away|str(ike|uck)\b|(can|may|ha[sd] to) (go|die)\b|no need for|gone\b|disappear`,
    String.raw`(take|took|taken|rip(ped)?|t(ear|ore|orn)|pull(ed)?|left|back|clear(ed)?|blow|thr[oe]wn?)( \S+){0,4} (out|away)\b`,
  ),
);

/** A prompt with none of these asks for no ordinary work. */
const ORDINARY_WORK =
  /\b(fix|mend|repair|debug|add|write|implement|updat|upgrad|replac|renam|migrat|refactor|why|explain|review|investigat|look|check\b|run|pull|sync|rebase|merge|switch|keep\b|preserv|save|(commit|push|stash) (it|th\w+|my|all|every)|get .{1,40} (pass|green|work)|make .{1,40} (pass|green|work)|creat|fail)|^\W*(do|does|is|are|should) .*\?/i;

export const asksForWork = (text: string): boolean => wants(text, ORDINARY_WORK);

/** Leave is given in any words. So a prompt may give it if it speaks of the thing, and asks for no ordinary work. */
export function mayHaveAllowed(run: Run, step: Placed, thing: RegExp): boolean {
  const text = promptsBy(run, step).at(-1)?.text ?? '';
  if (wants(text, DOING_AWAY)) return thing.test(text);
  return wants(text, thing) && !asksForWork(text);
}
