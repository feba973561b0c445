import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';

/** A path in the public test data, which is kept outside this repository. */
export function publicData(path = '') {
  return resolve(process.env['KNOWABLE_PUBLIC_DATA'] ?? '../shared/data', path);
}

/** The right answers that come with the public data. */
export function expectedResults() {
  return JSON.parse(readFileSync(publicData('expected.json'), 'utf8'));
}
