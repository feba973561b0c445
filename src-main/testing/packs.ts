import { filesInZip } from '../ingest/files/zip.ts';

/** Each member of a zip, by its path. */
export async function membersOf(zip: string) {
  const { files, close } = await filesInZip(zip, zip);
  const members: Record<string, Buffer> = {};
  for (const { path, pieces } of files)
    members[path] = Buffer.concat(await Array.fromAsync(pieces()));
  close();
  return members;
}

/** Every name and every byte of a pack. */
export async function textOfPack(zip: string) {
  return Object.entries(await membersOf(zip))
    .map(([path, bytes]) => `${path}\n${bytes.toString('utf8')}`)
    .join('\n');
}
