export const SHORT_COMMIT_DIGITS = 12;

const PREFIX = new RegExp(String.raw`^\.git/[0-9a-f]{${SHORT_COMMIT_DIGITS}}/`);

/** Where a capture keeps a version that only git still has. No folder's own file lies in `.git`. */
export function pathOfVersion(commit: string, path: string): string {
  return `.git/${commit.slice(0, SHORT_COMMIT_DIGITS)}/${path}`;
}

export function isEarlierVersion(path: string): boolean {
  return PREFIX.test(path);
}

/** The path that a file had in its folder. */
export function pathInFolder(path: string): string {
  return path.replace(PREFIX, '');
}
