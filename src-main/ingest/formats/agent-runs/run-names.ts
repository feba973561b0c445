import type { ReadContext, Source } from '../../format.ts';

const fileNameOf = ({ path }: Source): string => path.slice(path.lastIndexOf('/') + 1);

function byFileName(sources: readonly Source[]): Map<string, readonly Source[]> {
  return Map.groupBy(sources, fileNameOf);
}

/**
 * What to call a run that its log does not name: the stated owner, else the file. The file's name
 * alone is used where it is unique, so that a log keeps its owner when it is captured elsewhere.
 */
export function unnamedRunOf(source: Source, { settings, survey }: ReadContext): string {
  if (settings.owner) return settings.owner;
  const name = fileNameOf(source);
  return survey(byFileName).get(name)?.length === 1 ? name : source.path;
}
