import { writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { formats } from '../src-main/ingest/registry.ts';
import {
  freshPins,
  pinsFile,
  samplesFolder,
  storedPins,
  unversionedChanges,
} from '../src-main/testing/pins.ts';

// Usage: node scripts/pin-formats.ts [FORMAT…] [--unreleased]
// With --unreleased a version that no release has had may change what it yields.
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { unreleased: { type: 'boolean' } },
});

async function refusalToPin(format: string): Promise<string | undefined> {
  const fresh = await freshPins(format);
  if (Object.keys(fresh).length === 0) return `it reads no sample in ${samplesFolder(format)}`;
  const changed = unversionedChanges(storedPins(format), fresh);
  if (changed.length > 0 && !values.unreleased)
    return `it yields something new from ${changed.join(', ')}, so raise its version`;
  writeFileSync(pinsFile(format), `${JSON.stringify(fresh, null, 2)}\n`);
  return undefined;
}

for (const format of positionals.length > 0 ? positionals : formats.map(({ id }) => id)) {
  const refusal = await refusalToPin(format);
  if (refusal === undefined) continue;
  console.error(`${format} was not pinned: ${refusal}.`);
  process.exitCode = 1;
}
