import { CallError } from './call-error.ts';
import { desktop } from './desktop.ts';
import { post, type CallOptions } from './transport.ts';

interface DroppedFile {
  /** From the dropped item down, with `/` between names. */
  readonly path: string;
  readonly file: File;
}

async function childrenOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const children: FileSystemEntry[] = [];
  // A reader hands entries over a hundred at a time.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (batch.length === 0) return children;
    children.push(...batch);
  }
}

async function filesIn(entry: FileSystemEntry): Promise<DroppedFile[]> {
  if (entry.isDirectory) {
    const children = await childrenOf(entry as FileSystemDirectoryEntry);
    return (await Promise.all(children.map(filesIn))).flat();
  }
  const file = await new Promise<File>((resolve, reject) =>
    (entry as FileSystemFileEntry).file(resolve, reject),
  );
  return [{ path: entry.fullPath.slice(1), file }];
}

async function filesOf(item: DataTransferItem): Promise<DroppedFile[]> {
  const entry = item.webkitGetAsEntry();
  if (entry) return filesIn(entry);
  const file = item.getAsFile();
  return file ? [{ path: file.name, file }] : [];
}

function refuseCase(files: readonly DroppedFile[]): void {
  const found = files.find(({ path }) => /^[^/]*\.knowable$/i.test(path));
  if (!found) return;
  throw new CallError({
    code: 'dropped_case',
    message: `A browser hands over only a copy of "${found.path}", and work done in it would be lost.`,
    remedy: 'Use Open to choose the case where it is.',
  });
}

async function upload(
  files: readonly DroppedFile[],
  { onProgress, signal }: CallOptions,
): Promise<string[]> {
  const drop = crypto.randomUUID();
  const total = files.reduce((sum, { file }) => sum + file.size, 0);
  const places = new Set<string>();
  let done = 0;
  for (const { path, file } of files) {
    onProgress?.({ step: `Copying ${path}`, done, total });
    const query = new URLSearchParams({ path: `${drop}/${path}` });
    places.add(String(await post(`upload?${query}`, file, { signal })));
    done += file.size;
  }
  return [...places];
}

/** Paths for what was dropped. Call it inside the drop handler: the items expire when it returns. */
export async function droppedPaths(
  transfer: DataTransfer | null,
  options: CallOptions = {},
): Promise<string[]> {
  if (!transfer) return [];
  if (desktop) return [...transfer.files].map(desktop.pathOf).filter((path) => path !== '');
  const files = (await Promise.all([...transfer.items].map(filesOf))).flat();
  refuseCase(files);
  return upload(files, options);
}
