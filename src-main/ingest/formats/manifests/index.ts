import type { PlacedProblem } from '../../../model/problem.ts';
import { problem, type Format, type Source } from '../../format.ts';
import { manifestsAmong } from './find.ts';

/** The problems to report at each file that is a manifest, or a part of one. */
function problemsByManifest(sources: readonly Source[]): Map<string, PlacedProblem[]> {
  const paths = new Set(sources.map(({ path }) => path));
  const found = new Map<string, PlacedProblem[]>();
  for (const manifest of manifestsAmong(sources)) {
    const own = manifest.kind === 'bag' ? manifest.ownFiles : [manifest.path];
    const present = own.filter((path) => paths.has(path));
    for (const path of present) found.set(path, []);
    for (const each of manifest.problems)
      (found.get(each.path) ?? found.get(present[0] ?? ''))?.push(each);
  }
  return found;
}

export const MANIFEST_FORMAT = 'manifest';

/** A manifest gives other files their standing, and has no records of its own. */
const manifestFormat: Format = {
  id: MANIFEST_FORMAT,
  version: 2,
  label: 'Manifest',
  recognises: (source, context) => context.survey(problemsByManifest).has(source.path),
  *read(source, context) {
    const problems = context.survey(problemsByManifest).get(source.path);
    for (const { code, line, message, remedy } of problems ?? [])
      yield problem({ code, line, message, remedy });
    if (problems) return;
    yield problem({
      code: 'not_a_manifest',
      line: null,
      message: 'It is no list of paths and digests, so no file was checked against it.',
      remedy: 'Read it as another format, or give it a usual name such as SHA256SUMS.',
    });
  },
};

export const manifestFormats: readonly Format[] = [manifestFormat];
