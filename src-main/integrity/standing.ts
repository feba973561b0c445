import type { Source } from '../ingest/format.ts';
import { manifestsAmong } from '../ingest/formats/manifests/find.ts';
import { digestOf } from '../model/bytes.ts';
import type { Standing } from '../model/record.ts';
import { isEarlierVersion } from '../model/version-path.ts';
import { gravest, judge, type ManifestReport } from './verdicts.ts';

/** What the manifests among one capture's files say of the others. */
export function judgeCapture(captured: readonly Source[]): ManifestReport[] {
  // A manifest speaks of the folder as it is, and not of what git remembers.
  const sources = captured.filter(({ path }) => !isEarlierVersion(path));
  const files = sources.map((source) => ({
    path: source.path,
    size: source.size,
    digest: (algorithm: string) =>
      algorithm === 'sha256' ? source.sha256 : digestOf(source, algorithm),
  }));
  return judge(manifestsAmong(sources), files);
}

/** The standing of each file of one capture, by path. A file that is left out is `custody_only`. */
export function standingsOf(files: readonly Source[]): Map<string, Standing> {
  const verdicts = gravest(judgeCapture(files).flatMap((report) => report.entries));
  return new Map(
    verdicts.flatMap(({ path, status }) => (status === 'missing' ? [] : [[path, status] as const])),
  );
}

/** The files that a manifest lists and the capture lacks. It hashes nothing. */
export function missingFrom(sources: readonly Source[]): string[] {
  const files = sources.map(({ path, size }) => ({ path, size, digest: () => undefined }));
  const verdicts = judge(manifestsAmong(sources), files).flatMap((report) => report.entries);
  return [
    ...new Set(verdicts.filter(({ status }) => status === 'missing').map(({ path }) => path)),
  ];
}
