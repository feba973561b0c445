const numbers = new Intl.NumberFormat('en');
const BYTE_UNITS = ['B', 'kB', 'MB', 'GB', 'TB'];

export function formatCount(count: number): string {
  return numbers.format(count);
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${formatCount(count)} ${count === 1 ? noun : plural}`;
}

export function formatBytes(bytes: number): string {
  const power = Math.min(BYTE_UNITS.length - 1, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  const amount = bytes / 1000 ** power;
  return `${amount.toFixed(power > 0 && amount < 100 ? 1 : 0)} ${BYTE_UNITS[power]}`;
}

/** A journal time, in UTC to the second. The machine's own zone is never used. */
export function formatMoment(iso: string): string {
  return iso.replace('T', ' ').replace(/\.\d+Z$/, 'Z');
}

/** `after_cutoff` as "after cutoff". */
export function inWords(code: string): string {
  return code.replaceAll('_', ' ');
}

export function fileNameOf(path: string): string {
  return path.split(/[\\/]/).findLast((part) => part !== '') ?? path;
}

/** Cuts the middle out of a long name. Those of sibling runs differ only at the end. */
export function abridged(name: string, most: number): string {
  const characters = [...name];
  if (characters.length <= most) return name;
  const opening = Math.floor(most / 3);
  return [...characters.slice(0, opening), '…', ...characters.slice(opening + 1 - most)].join('');
}
