import { readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Refusal } from '../model/refusal.ts';
import { caseWith, emptyCase, folderWith } from '../testing/cases.ts';
import { person, sessionLog } from '../testing/sessions.ts';
import { TRACE_WRITERS } from '../testing/traces.ts';

const TRACE = 'id,when,kind\na,2031-02-03 10:00:00,step\n';

test('the originals are left alone, and the case works once they are gone', async () => {
  const folder = folderWith({
    'logs/trace.csv': TRACE,
    'photo.bin': Uint8Array.of(0, 1, 2),
    'empty.txt': '',
  });
  const original = join(folder, 'logs/trace.csv');
  const { mtimeMs } = statSync(original);
  const { call, receipt } = await caseWith(folder);
  expect(receipt.sources.map(({ path }) => path)).toEqual([
    'empty.txt',
    'logs/trace.csv',
    'photo.bin',
  ]);
  expect([readFileSync(original, 'utf8'), statSync(original).mtimeMs]).toEqual([TRACE, mtimeMs]);

  rmSync(folder, { recursive: true });
  expect((await call('record.inspect', { ref: 'a' })).detail?.excerpt.text).toBe(
    'a,2031-02-03 10:00:00,step',
  );
  expect((await call('record.inspect', { ref: 'photo.bin' })).detail?.excerpt).toMatchObject({
    isBinary: true,
  });
});

test('one missing path refuses the whole import and changes no byte', async () => {
  const { call, fileDigest } = await emptyCase();
  const before = fileDigest();
  const folder = folderWith({ 'trace.csv': TRACE });
  await expect(
    call('capture.import', { paths: [folder, join(folder, 'absent')] }),
  ).rejects.toMatchObject({ code: 'path_not_found' });
  expect(fileDigest()).toBe(before);
});

test('an import that is cancelled after some commits leaves nothing, and can be made again', async () => {
  const { call, engine, path } = await emptyCase();
  const { size } = statSync(path);
  const paths = [
    folderWith({ 'large.csv': `id,text\n${`a,${'x'.repeat(1000)}\n`.repeat(20_000)}` }),
  ];
  const job = {
    report({ step }) {
      if (step.startsWith('Reading')) throw new Refusal('cancelled', { message: '', remedy: '' });
    },
  };
  await expect(
    engine.call('capture.import', { paths }, { casePath: path, job }),
  ).rejects.toMatchObject({ code: 'cancelled' });
  expect((await call('case.summary', {})).captures).toEqual([]);
  expect([statSync(path).size, readFileSync(path).includes('xxxx')]).toEqual([size, false]);
  expect((await call('capture.import', { paths })).records).toBe(20_000);
});

test.each([
  ['a trace', TRACE_WRITERS.otlp([{ is: 'tool', id: 'moor', name: 'moor', from: 1, to: 2 }])],
  ['a log', { 'run.jsonl': sessionLog([person('Moor the ferry.')]) }],
])(
  'an import can be stopped while it looks through %s, before any record is read',
  async (_, files) => {
    const { engine, path } = await emptyCase();
    const job = {
      report({ step }) {
        if (step.startsWith('Looking')) throw new Refusal('cancelled', { message: '', remedy: '' });
      },
    };
    await expect(
      engine.call('capture.import', { paths: [folderWith(files)] }, { casePath: path, job }),
    ).rejects.toMatchObject({ code: 'cancelled' });
  },
);

test('files that would share a path are put under the names of their folders', async () => {
  const folder = folderWith({ 'monday/trace.csv': TRACE, 'tuesday/trace.csv': TRACE });
  const { call } = await emptyCase();
  const receipt = await call('capture.import', {
    paths: [join(folder, 'monday'), join(folder, 'tuesday/trace.csv')],
  });
  expect(receipt.sources.map(({ path }) => path)).toEqual([
    'monday/trace.csv',
    'tuesday/trace.csv',
  ]);
});

test('changed settings and a rebuild read the stored bytes again, and refs stay as they were', async () => {
  const { call, receipt } = await caseWith({ 'trace.csv': TRACE });
  const [before] = (await call('records.list', {})).records;
  const settings = { zone: 'Asia/Tokyo', map: { available_at: 'when' } };
  await call('capture.changeSettings', { capture: receipt.capture, path: 'trace.csv', settings });
  await call('case.rebuild', {});
  expect((await call('records.list', {})).records).toMatchObject([
    { ref: before.ref, available_at: '2031-02-03T01:00:00Z' },
  ]);
});
