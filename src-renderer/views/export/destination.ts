import { callHost } from '../../host/client.ts';
import { chooseToSave } from '../../host/index.ts';
import { confirmLoss } from '../../state/index.ts';
import { fileNameOf } from '../../ui/format.ts';

async function exists(path: string): Promise<boolean> {
  return (await callHost('disk.describe', { path, from: '.' })).kind === 'file';
}

/** Where the pack goes, with consent for each file that it replaces. Undefined on a cancel. */
export async function chooseDestination(): Promise<
  { path: string; overwrite: boolean } | undefined
> {
  const chosen = await chooseToSave({ title: 'Save the pack', name: 'evidence-pack.zip' });
  if (chosen === undefined) return undefined;
  const path = /\.zip$/i.test(chosen) ? chosen : `${chosen}.zip`;
  const files = [path, `${path}.sha256`];
  const found = await Promise.all(files.map(exists));
  const taken = files.filter((_, at) => found[at]);
  // The dialog has asked about the name that was chosen, and a pack's digest goes with its pack.
  const mayGoOn =
    taken.length === 0 ||
    taken.includes(chosen) ||
    (await confirmLoss({
      title: 'Replace what is there?',
      message: `The pack would replace ${taken.map(fileNameOf).join(' and ')}.`,
      action: 'Replace',
    }));
  return mayGoOn ? { path, overwrite: taken.length > 0 } : undefined;
}
