import type { Input, Output } from '../../host/index.ts';
import { job, workspace } from '../../state/index.ts';

export type Redaction = Output<'redactionProfile.get'>['redaction'];
export type Preview = Output<'pack.preview'>;
export type RedactionClass = Preview['classes'][number]['class'];

export const CLASS_LABELS: Record<RedactionClass, string> = {
  secret: 'Secrets',
  email: 'E-mail addresses',
  path: 'Paths',
  account: 'Accounts',
  ip: 'IP addresses',
  pid: 'Process ids',
  term: 'Terms',
  pattern: 'Patterns',
  blob: 'Encoded content',
  column: 'Columns',
  body: 'Bodies',
};

export function defaultRedaction(): Redaction {
  return {
    terms: [],
    patterns: [],
    exempt: [],
    dropColumns: [],
    dropBodies: false,
    keepClasses: [],
  };
}

/** The list with the item in it, once, or without it. */
export function toggled<T>(list: readonly T[], item: T, isIn: boolean): T[] {
  const others = list.filter((each) => each !== item);
  return isIn ? [...others, item] : others;
}

/** What the user has set up, and the export that is under way. Both outlast a change of view. */
export class Draft {
  title = $state('');
  redaction = $state(defaultRedaction());
  profile = $state('');
  /** Empty for everything that the contract admits. */
  claims = $state<string[]>([]);
  keepClaims = $state<string[]>([]);
  includeInternal = $state<string[]>([]);
  keyPath = $state<string>();
  readonly export = job('pack.export');

  get request(): Omit<Input<'pack.preview'>, 'limit'> {
    const { claims, keepClaims, includeInternal, redaction } = this;
    return $state.snapshot({
      contract: workspace.contract,
      claims: claims.length > 0 ? claims : undefined,
      keepClaims,
      includeInternal,
      redaction,
    });
  }
}

let kept: { casePath: string | undefined; draft: Draft } | undefined;

export function draftFor(casePath: string | undefined): Draft {
  if (!kept || kept.casePath !== casePath) kept = { casePath, draft: new Draft() };
  return kept.draft;
}
