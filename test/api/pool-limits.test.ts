// A pool's memory is bounded, and one large call does not hold up the rest.
import { Worker } from 'node:worker_threads';
import { falcon512 } from 'falcon-simd';
import { createPool } from 'falcon-simd/pool';
import { expect, onTestFinished, test } from 'vitest';
import { range } from '../support/bytes.ts';
import { memoryOf } from '../support/memory.ts';
import { keysOf } from '../support/schemes.ts';

const { secretKey } = keysOf(falcon512);

function open(options) {
  const pool = createPool(options);
  onTestFinished(() => pool.terminate());
  return pool;
}

test('maxPendingBytes bounds the messages that wait', async () => {
  const pool = open({ size: 1, maxPendingBytes: 2500 });
  const sign = (size) =>
    pool.sign(falcon512, new Uint8Array(size), secretKey).then(
      () => 'ok',
      ({ code }) => code,
    );
  const calls = [1000, 1000, 1000, 500].map(sign);
  expect([
    pool.pendingBytes,
    await Promise.all(calls),
    pool.pendingBytes,
    await sign(2501),
  ]).toEqual([2500, ['ok', 'ok', 'POOL_FULL', 'ok'], 0, 'POOL_FULL']);
});

test('a refused call copies nothing', async () => {
  const calls = (
    limit,
  ) => `const pool = createPool({ size: 1, ${limit} }), large = new Uint8Array(4 << 20).fill(1);
    await Promise.allSettled(Array.from({ length: 100 }, () => pool.sign(falcon512, large, secretKey)));`;
  for (const limit of ['maxPending: 2', 'maxPendingBytes: 8 << 20'])
    expect((await memoryOf(calls(limit))).peak).toBeLessThan(80);
  expect((await memoryOf(calls(''))).peak).toBeGreaterThan(300);
});

test('dropped signers are freed, and kept ones are not', async () => {
  const body = (
    keep,
  ) => `const pool = globalThis.pool = createPool({ size: 1 }); globalThis.all = [];
    for (let i = 0; i < 6000; i++) { const one = await pool.signer(falcon512, secretKey); ${keep}; if (i % 200 === 0) gc(); }`;
  expect((await memoryOf(body(''))).peak).toBeLessThan(170);
  expect((await memoryOf(body('all.push(one)'))).peak).toBeGreaterThan(300);
});

test('streams of 3 GB take flat memory', async () => {
  const body = `const pool = createPool({ size: 2 }), part = new Blob([new Uint8Array(1e6).fill(7)]);
    const blob = new Blob(Array(3000).fill(part)), pooled = await pool.signer(falcon512, secretKey);
    const [made, valid] = await Promise.all([pooled.signStream(blob, { length: 3e9 }), pool.verifyStream(falcon512, signature, blob, publicKey)]);
    if (valid || !(await pool.verifyStream(falcon512, made, blob, publicKey, { length: 3e9 }))) throw new Error('a wrong verdict');`;
  expect((await memoryOf(body)).peak).toBeLessThan(400);
});

const customWorker =
  (setup, workerData = undefined) =>
  () =>
    new Worker(
      `const { parentPort, workerData } = require('node:worker_threads');
    import('falcon-simd/pool/worker').then(({ servePool }) => { ${setup}; servePool(); });`,
      { eval: true, execArgv: [], workerData },
    );

test('small calls do not wait behind a large one', async () => {
  // The worker that gets the large call stands still until the small ones are done.
  const gate = new Int32Array(new SharedArrayBuffer(4));
  const hold =
    "parentPort.on('message', ({ falconSimd: { tasks = [] } }) => tasks.some(({ data }) => data?.length > 1e6) && Atomics.wait(workerData, 0, 0, 60000))";
  const signer = await open({ size: 2, createWorker: customWorker(hold, gate) }).signer(
    falcon512,
    secretKey,
  );
  const calls = range(101).map((i) => signer.sign(new Uint8Array(i === 50 ? 2e6 : 9)));
  await Promise.all(calls.toSpliced(50, 1));
  expect(await Promise.race([calls[50], 'waiting'])).toBe('waiting');
  Atomics.store(gate, 0, 1);
  Atomics.notify(gate, 0);
  expect((await calls[50])[0]).toBe(0x39);
});

test("a custom worker's own messages are left alone", async () => {
  const chatter =
    "parentPort.on('message', () => ['ready', null, [], [{ value: 1 }], { outcomes: 1 }].forEach((one) => parentPort.postMessage(one)))";
  const pool = open({ size: 1, createWorker: customWorker(chatter) });
  expect((await pool.sign(falcon512, new Uint8Array(), secretKey))[0]).toBe(0x39);
});

test('a batch counts the messages that it has in flight', async () => {
  const pool = open({ size: 1, maxPendingBytes: 1 << 20 });
  const { publicKey } = keysOf(falcon512);
  const batch = (count, size) =>
    Array(count).fill({ publicKey, message: new Uint8Array(size), signature: new Uint8Array() });
  await expect(pool.verifyMany(falcon512, batch(1, 4 << 20))).rejects.toMatchObject({
    code: 'POOL_FULL',
  });
  expect(await pool.verifyMany(falcon512, batch(20_000, 200))).toHaveLength(20_000);
});

test('disposing of a signer stops its stream, even a silent one, but not its other calls', async () => {
  const signer = await open({ size: 1 }).signer(falcon512, secretKey);
  const calls = [signer.signStream(new ReadableStream()), signer.sign(new Uint8Array(1))];
  signer.dispose();
  expect(await Promise.allSettled(calls)).toMatchObject([
    { reason: { code: 'DISPOSED' } },
    { status: 'fulfilled' },
  ]);
});
