import { buffer } from 'node:stream/consumers';
import { crc32, zstdCompressSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { ZipFile } from 'yazl';
import { at } from '../../../../testing/agent-runs.ts';
import { recordsOf } from '../../../../testing/records.ts';

const header = {
  version: 2,
  status: 'success',
  eval: { run_id: 'r1', task: 'tides', task_id: 't1' },
};
const reply = {
  id: 'm2',
  role: 'assistant',
  content: '',
  tool_calls: [{ id: 'c1', function: 'bash' }],
};
const sample = {
  id: 1,
  epoch: 1,
  messages: [
    { role: 'user', content: 'attachment://k1' },
    reply,
    { role: 'tool', tool_call_id: 'c1', content: '', error: { type: 'approval', message: 'No.' } },
  ],
  events: [
    {
      event: 'model',
      timestamp: at(1),
      completed: at(2),
      output: { choices: [{ message: reply }] },
    },
    { event: 'tool', id: 'c1', timestamp: at(3), completed: at(9) },
  ],
  attachments: { k1: 'Read the "tide" table.' },
};

function archive(members: Record<string, object>) {
  const zip = new ZipFile();
  for (const [name, member] of Object.entries(members))
    zip.addBuffer(Buffer.from(JSON.stringify(member, null, 2)), name);
  zip.end();
  return buffer(zip.outputStream);
}

/** yazl cannot write this method, so members are stored packed, and their entries then corrected. */
async function zstandardArchive(members: Record<string, object>) {
  const texts = Object.values(members).map((member) => Buffer.from(JSON.stringify(member)));
  const zip = new ZipFile();
  Object.keys(members).forEach((name, at) =>
    zip.addBuffer(zstdCompressSync(texts[at] ?? ''), name, { compress: false }),
  );
  zip.end();
  const bytes = await buffer(zip.outputStream);
  let entry = 0;
  for (const text of texts) {
    entry = bytes.indexOf('PK\x01\x02', entry + 1);
    bytes.writeUInt16LE(93, entry + 10);
    bytes.writeUInt32LE(crc32(text), entry + 16);
    bytes.writeUInt32LE(text.length, entry + 24);
  }
  return bytes;
}

const members = { '_journal/start.json': header, 'samples/1_epoch_1.json': sample };

test.each([
  [
    'JSON with a bare NaN',
    async () =>
      JSON.stringify({ ...header, stderr: 0, samples: [sample] }).replace(
        '"stderr":0',
        '"stderr":NaN',
      ),
  ],
  ['JSON with its header last', async () => JSON.stringify({ samples: [sample], ...header })],
  ['an archive that has no header yet', () => archive(members)],
  ['an archive packed with Zstandard', () => zstandardArchive(members)],
])('in %s, messages take their times from the events that made them', async (_, content) => {
  const { records } = await recordsOf({ log: await content() });
  const turns = records.filter(({ kind }) => /message|tool_/.test(kind ?? ''));
  expect(turns).toMatchObject([
    {
      owner: 'r1-t1/1/1',
      available_at: at(1),
      time_basis: 'assumed',
      fields: { text: 'Read the "tide" table.' },
    },
    { available_at: at(2), kind: 'tool_call' },
    { available_at: at(9), fields: { tool: 'bash', status: 'denied', output: 'No.' } },
  ]);
});

test('a sample without events gets ordinals, not invented times', async () => {
  const log = JSON.stringify({ ...header, samples: [{ ...sample, events: [] }] });
  const { records } = await recordsOf({ 'log.json': log });
  expect(records.map(({ available_at }) => available_at)).toEqual(['0', '1', '2', '3', null]);
});

test("what an agent does inside a tool is that sub-agent's", async () => {
  const begin = (id: string, type: string, parent_id?: string) => ({
    event: 'span_begin',
    timestamp: at(4),
    id,
    span_id: id,
    type,
    name: 'diver',
    parent_id,
  });
  const inner = {
    event: 'tool',
    id: 'c9',
    function: 'dive',
    result: 'Kelp',
    timestamp: at(5),
    span_id: 'b',
  };
  const events = [...sample.events, begin('a', 'tool'), begin('b', 'agent', 'a'), inner];
  const { ofKind } = await recordsOf({
    'log.json': JSON.stringify({ ...header, samples: [{ ...sample, events }] }),
  });
  expect(ofKind('tool_result').map(({ owner }) => owner)).toEqual([
    'r1-t1/1/1/diver-b',
    'r1-t1/1/1',
  ]);
});

test('a damaged archive is kept, and the damage is listed', async () => {
  const { records, problems } = await recordsOf({
    'log.eval': (await archive(members)).subarray(0, 200),
  });
  expect([records[0]?.kind, problems[0]?.code]).toEqual(['document', 'bad_eval_archive']);
});
