import { expect, onTestFinished, test, vi } from 'vitest';
import { post } from './transport.ts';

/** A host whose one answer the test writes piece by piece. */
function scriptedHost() {
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
  const writer = writable.getWriter();
  const routes: string[] = [];
  vi.stubGlobal('document', { visibilityState: 'visible' });
  vi.stubGlobal('fetch', async (route: string, { signal }: RequestInit) => {
    routes.push(route);
    if (route.startsWith('/cancel')) return new Response('{"result":null}\n');
    return new Response(
      readable.pipeThrough(new TransformStream(), { signal: signal ?? undefined }),
    );
  });
  onTestFinished(() => void vi.unstubAllGlobals());
  return {
    routes,
    async send(...frames: unknown[]) {
      const lines = frames.map((frame) => `${JSON.stringify(frame)}\n`).join('');
      for (const byte of new TextEncoder().encode(lines)) await writer.write(Uint8Array.of(byte));
    },
    end: () => writer.close(),
  };
}

test('frames are put together wherever the bytes were split', async () => {
  const host = scriptedHost();
  const onProgress = vi.fn();
  const result = post('api/x', '{}', { onProgress });
  const progress = { step: '读取', done: 1, total: 2 };
  await host.send({ job: { id: 'j', isRead: true } }, { progress }, { result: '两行\n文字' });
  await host.end();
  expect(await result).toBe('两行\n文字');
  expect(onProgress.mock.calls).toEqual([[progress]]);
});

test('an answer that breaks off is an error, never an empty result', async () => {
  const host = scriptedHost();
  const result = post('api/x', '{}');
  await host.send({ job: { id: 'j', isRead: false } });
  await host.end();
  await expect(result).rejects.toMatchObject({ code: 'disconnected' });
});

test('a read that is given up fails without waiting, and its job is cancelled', async () => {
  const host = scriptedHost();
  const controller = new AbortController();
  const result = post('api/x', '{}', { signal: controller.signal });
  controller.abort();
  await host.send({ job: { id: 'j', isRead: true } });
  await expect(result).rejects.toMatchObject({ code: 'cancelled' });
  expect(host.routes).toEqual(['/api/x', '/cancel/j']);
});

test('a write that landed before its cancel arrived is reported as landed', async () => {
  const host = scriptedHost();
  const controller = new AbortController();
  const result = post('api/x', '{}', { signal: controller.signal });
  controller.abort();
  await host.send({ job: { id: 'j', isRead: false } }, { result: 'landed' });
  await host.end();
  expect(await result).toBe('landed');
  expect(host.routes).toContain('/cancel/j');
});
