import { looseName } from '../../model/record.ts';
import type { RedactionClass } from '../../model/redaction-classes.ts';
import { isAccountId, isComputer, isFullName, isHandle } from './people-rules.ts';
import { namesAPersonalNumber, personalClassOf } from './personal-rules.ts';
import { PID_FIELD } from './rules.ts';
import { namesACode, tellingOf } from './secrets/names.ts';
import { isSecretField } from './secrets/values.ts';
import { isJoin } from './structure.ts';

/** What the name of a field or of a JSON key says of its values. */
export interface FieldMeaning {
  /** The class of a value that is private as a whole, for being there. */
  readonly classOf: ((value: string) => RedactionClass | undefined) | undefined;
  readonly holds: 'join' | 'folder' | 'branch' | 'word' | 'command' | 'prose' | undefined;
}

const HOLDINGS: readonly [RegExp, FieldMeaning['holds']][] = [
  [/^(?:cwd|workdir|(?:work(?:ing|space)|project)(?:dir(?:ectory)?|root))$/, 'folder'],
  [/^(?:git|current)?branch$|^headrefname$/, 'branch'],
  [/^(?:kind|status|tool)$/, 'word'],
  [/^(?:command|cmd|keystrokes|(?:file)?path)$/, 'command'],
  [/^(?:text|input)$/, 'prose'],
];
const MOST_NAMES = 20_000;
const meanings = new Map<string, FieldMeaning>();

function classifierFor(name: string, loose: string): FieldMeaning['classOf'] {
  if (PID_FIELD.test(name)) return (value) => (/^\d{1,10}$/.test(value) ? 'pid' : undefined);
  if (tellingOf(name) || namesACode(name))
    return (value) => (isSecretField(name, value) ? 'secret' : undefined);
  if (namesAPersonalNumber(name)) return (value) => personalClassOf(name, value);
  if (loose === 'login') return (value) => (isHandle(value) ? 'account' : undefined);
  if (loose === 'loginid') return (value) => (isAccountId(value) ? 'account' : undefined);
  if (/^(?:hostname|computername)$/.test(loose))
    return (value) => (!/\.(?!local$)/.test(value) && isComputer(value) ? 'host' : undefined);
  if (/^(?:git)?(?:author|committer|assignee|createdby)(?:name)?$/.test(loose))
    return (value) => (isFullName(value) ? 'name' : undefined);
  return undefined;
}

/** The same few names come up in every record. */
export function meaningOfField(name: string): FieldMeaning {
  let meaning = meanings.get(name);
  if (meaning) return meaning;
  const loose = looseName(name);
  const holds = isJoin(name) ? 'join' : HOLDINGS.find(([shape]) => shape.test(loose))?.[1];
  meaning = { classOf: classifierFor(name, loose), holds };
  if (meanings.size === MOST_NAMES) meanings.clear();
  meanings.set(structuredClone(name), meaning);
  return meaning;
}
