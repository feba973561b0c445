import type { z } from 'zod';
import { captureImported, indexRebuilt, settingsChanged } from '../../case/captures.ts';
import { caseCreated } from '../../case/case-file.ts';
import type { EntryKind, StoredEntry } from '../../case/journal.ts';

type Wording = readonly [action: string, say: (payload: unknown) => string];

function wording<Schema extends z.ZodType>(
  kind: EntryKind<string, Schema>,
  say: (payload: z.output<Schema>) => string,
): Wording {
  return [kind.action, (payload) => say(kind.payload.parse(payload))];
}

const counted = (items: readonly unknown[], noun: string): string =>
  `${items.length.toLocaleString('en')} ${noun}${items.length === 1 ? '' : 's'}`;

/** They name what was touched and never quote evidence, which a contract may reject. */
const WORDINGS = new Map([
  wording(caseCreated, () => 'Created the case'),
  wording(captureImported, ({ name, files }) => `Imported ${counted(files, 'file')} as "${name}"`),
  wording(
    settingsChanged,
    ({ capture, path }) =>
      `Changed the import settings of ${path ?? 'all files'} (imported in entry ${capture})`,
  ),
  wording(indexRebuilt, () => 'Rebuilt the index'),
]);

/** An action from a later version, or one without a wording, is shown by its name. */
export function inWords({ action, payload }: StoredEntry): string {
  try {
    return WORDINGS.get(action)?.(JSON.parse(payload)) ?? action;
  } catch {
    return `${action}, which cannot be read. Verify the case.`;
  }
}
