/** Logs that share ids are read as copies of one session. `mark` is up to eight hex digits. */
export function withFreshIds(log: string, mark: string): string {
  const [own, rest] = [mark.length, 8 - mark.length];
  return log
    .replace(new RegExp(String.raw`\b[\da-f]{${own}}(?=[\da-f]{${rest}}-[\da-f]{4}-)`, 'g'), mark)
    .replace(/\b(toolu|call|msg|req)_(?=[A-Za-z0-9]{20})/g, `$1_${mark}`);
}
