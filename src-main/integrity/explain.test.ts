import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bytesInMemory, piecesOf } from '../model/bytes.ts';
import { hex, listOf, verified } from '../testing/manifests.ts';
import { explained } from './explain.ts';

const CASES: [listed: string, found: string, causes: string[]][] = [
  ['a\nb\n', 'a\r\nb\r\n', ['line_endings']],
  ['a\r\nb\r\n', 'a\nb\n', ['line_endings']],
  ['a\nb\n', 'a\rb\r\n', ['line_endings']],
  ['a\n', 'a\r\n', ['line_endings']],
  ['a\n', '\uFEFFa\n', ['bom']],
  ['\uFEFFa\n', 'a\n', ['bom']],
  ['a\nb\n', 'a\nb', ['final_newline']],
  ['a\r\nb', 'a\r\nb\r\n', ['final_newline']],
  ['a\n', 'a\n\n', ['final_newline']],
  ['', '\n', ['final_newline']],
  ['a\nb\n', '\uFEFFa\r\nb', ['line_endings', 'bom', 'final_newline']],
  ['a\nb\n', 'a\r\nc\r\n', []],
];

test.each(CASES)('%j saved as %j stays a mismatch, caused by %j', async (listed, found, causes) => {
  const { ok, entries } = await verified({ f: found, SHA256SUMS: listOf({ f: listed }) });
  expect(ok).toBe(false);
  expect(entries).toMatchObject([{ status: 'mismatch', cause: causes[0] ?? null }]);
});

test('the causes are the same however the bytes are cut into pieces', () =>
  fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...CASES),
      fc.integer({ min: 1, max: 6 }),
      async ([listed, found, causes], size) => {
        const pieces = piecesOf(bytesInMemory(Buffer.from(found)), size);
        const digests = {
          algorithm: 'md5',
          expected: hex(listed, 'md5'),
          found: hex(found, 'md5'),
        } as const;
        const entries = [{ path: 'f', status: 'mismatch', cause: null, ...digests } as const];
        const report = await explained(
          { path: 'MD5SUMS', kind: 'list', entries, problems: [], notes: [] },
          () => pieces,
        );
        expect(report.entries[0]?.causes ?? []).toEqual(causes);
      },
    ),
    { seed: 1, numRuns: 300 },
  ));
