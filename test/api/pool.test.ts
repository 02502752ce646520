import { Worker } from 'node:worker_threads';
import { falcon512 } from 'falcon-simd';
import { signJwt, verifyJwt } from 'falcon-simd/jws';
import { createPool } from 'falcon-simd/pool';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { run } from '../../tools/process.ts';
import { flipped, range, seeded, u32, utf8 } from '../support/bytes.ts';
import { onEachEngine, switchTo } from '../support/engines.ts';
import { keysOf, schemes } from '../support/schemes.ts';

const message = utf8('pay alice');
const entropy = seeded('entropy', 32);
const { publicKey, secretKey } = keysOf(falcon512);

function open(options) {
  const pool = createPool(options);
  onTestFinished(() => pool.terminate());
  return pool;
}

/** Workers of our own, which a test can watch and kill. */
function ownWorkers(setup = '', workerData = undefined) {
  const workers = [];
  const script = `Promise.all(['falcon-simd', 'falcon-simd/engines/js', 'falcon-simd/pool/worker'].map((name) => import(name)))
    .then(([{ useEngine }, js, { servePool }]) => { ${setup}; servePool(); });`;
  const createWorker = () => {
    workers.push(new Worker(script, { eval: true, execArgv: [], workerData }));
    vi.spyOn(workers.at(-1), 'postMessage');
    return workers.at(-1);
  };
  return { workers, createWorker };
}

const codesOf = async (promises) =>
  (await Promise.allSettled(promises)).map(({ reason }) => reason?.code ?? 'ok');

afterEach(() => vi.restoreAllMocks());

onEachEngine((name) => {
  test("gives the main thread's bytes, in every scheme", async () => {
    const pool = open({
      size: 2,
      createWorker: name === 'js' ? ownWorkers('useEngine(js.default)').createWorker : undefined,
    });
    for (const scheme of Object.values(schemes).filter(
      (one) => name === 'simd128' || /512(-|$)/.test(one.name),
    )) {
      const keys = keysOf(scheme);
      const framing = scheme.attached ? {} : { context: utf8('context') };
      const signature = scheme.sign(message, keys.secretKey, { entropy, ...framing });
      const signer = await pool.signer(scheme, keys.secretKey);
      expect([await pool.keygen(scheme.name, seeded('test key', 48)), signer.publicKey]).toEqual([
        keys,
        keys.publicKey,
      ]);
      expect([
        await pool.sign(scheme, message, keys.secretKey, { entropy, ...framing }),
        await signer.sign(message, { entropy, ...framing }),
      ]).toEqual([signature, signature]);
      const verdicts = [message, flipped(message, 0)].map((data) =>
        pool.verify(scheme, signature, data, keys.publicKey, framing),
      );
      expect(await Promise.all(verdicts)).toEqual([true, false]);
    }
  });
});

test('says what to do when the engine cannot be sent to a worker', async () => {
  await switchTo('js');
  expect(() => createPool()).toThrow('createWorker');
  await switchTo('simd128');
});

test('answers each of many calls with its own result, and sends a key once to each worker', async () => {
  const { workers, createWorker } = ownWorkers();
  const signer = await open({ size: 2, createWorker }).signer(falcon512, secretKey);
  const reused = new Uint8Array(4);
  const signatures = await Promise.all(
    range(500).map((i) => {
      reused.set(u32(i));
      return signer.sign(reused);
    }),
  );
  expect(signatures.every((signature, i) => falcon512.verify(signature, u32(i), publicKey))).toBe(
    true,
  );
  const orders = (worker) => worker.postMessage.mock.calls.map(([{ falconSimd }]) => falconSimd);
  expect(workers.map((worker) => orders(worker).flatMap(({ learn = [] }) => learn).length)).toEqual(
    [1, 1],
  );
  expect((await verifyJwt(await signJwt({ sub: 'x' }, signer), { publicKey })).payload).toEqual({
    sub: 'x',
  });
  const last = signer.sign(message);
  signer.dispose();
  expect(falcon512.verify(await last, message, publicKey)).toBe(true);
  expect(workers.map((worker) => orders(worker).at(-1))).toEqual([{ forget: 1 }, { forget: 1 }]);
  expect(await codesOf([signer.sign(message)])).toEqual(['DISPOSED']);
});

test('passes errors on, and goes on working', async () => {
  const pool = open({ size: 1 });
  await expect(pool.signer(falcon512, publicKey)).rejects.toMatchObject({
    name: 'FalconError',
    code: 'INVALID_KEY',
  });
  for (const call of [
    pool.sign(falcon512, 'text', secretKey),
    pool.keygen('rsa'),
    pool.sign(falcon512, message, secretKey, { context: message }),
    pool.keygen(falcon512, undefined, { signal: 1 }),
  ]) {
    await expect(call).rejects.toThrow(TypeError);
  }
  expect(falcon512.verify(await pool.sign(falcon512, message, secretKey), message, publicKey)).toBe(
    true,
  );
  for (const size of [0, 1.5, '2']) expect(() => createPool({ size })).toThrow(TypeError);
});

test('is bounded', async () => {
  const pool = open({ size: 1, maxPending: 3 });
  const sign = () => pool.sign(falcon512, message, secretKey);
  expect(await codesOf(range(5).map(sign))).toEqual(['ok', 'ok', 'ok', 'POOL_FULL', 'POOL_FULL']);
  expect([await codesOf([sign()]), pool.pending]).toEqual([['ok'], 0]);
});

test('aborts calls before they start, while they wait and while they run', async () => {
  const pool = open({ size: 1 });
  const controller = new AbortController();
  const calls = range(20).map(() =>
    pool.keygen('falcon1024', undefined, { signal: controller.signal }),
  );
  const kept = pool.sign(falcon512, message, secretKey);
  await Promise.resolve();
  controller.abort({ code: 'stop' });
  expect(pool.pending).toBe(1);
  expect(
    await codesOf([...calls, pool.keygen(falcon512, undefined, { signal: controller.signal })]),
  ).toEqual(Array(21).fill('stop'));
  expect(falcon512.verify(await kept, message, publicKey)).toBe(true);
});

test("replaces a dead worker: its calls reject, and the others' go on", async () => {
  const { workers, createWorker } = ownWorkers();
  const signer = await open({ size: 1, createWorker }).signer(falcon512, secretKey);
  const outcomes = codesOf(range(1000).map(() => signer.sign(message)));
  await Promise.resolve();
  workers[0].terminate();
  const codes = await outcomes;
  expect([new Set(codes), codes.at(-1), workers.length]).toEqual([
    new Set(['WORKER_FAILED', 'ok']),
    'ok',
    2,
  ]);
});

test.for([() => new Worker('throw new Error("broken")', { eval: true }), () => JSON.parse('')])(
  'leaves nothing hanging when no worker can start: %#',
  async (createWorker) => {
    const pool = open({ size: 2, createWorker });
    expect(await codesOf(range(6).map(() => pool.keygen(falcon512)))).toEqual(
      Array(6).fill('WORKER_FAILED'),
    );
  },
);

test.for([
  ['close', 'ok'],
  ['terminate', 'POOL_CLOSED'],
])('%s settles the pending calls with %s, and refuses new ones', async ([method, code]) => {
  const pool = open({ size: 2 });
  const outcomes = codesOf(range(10).map(() => pool.keygen(falcon512)));
  await Promise.resolve();
  await pool[method]();
  expect([await outcomes, await codesOf([pool.keygen(falcon512)])]).toEqual([
    Array(10).fill(code),
    ['POOL_CLOSED'],
  ]);
});

test('keeps a process alive while it works, and not while it idles', async () => {
  const script = `import { createPool } from 'falcon-simd/pool';
    createPool();
    const pool = createPool({ size: 2 });
    Promise.all([pool.keygen('falcon1024'), pool.keygen('falcon512')]).then((keys) => console.log(keys.length));`;
  expect(
    (
      await run([process.execPath, '--input-type=module', '-e', script], { timeout: 60_000 })
    ).toString(),
  ).toBe('2\n');
});

test('close() lets the workers wipe their keys before it stops them', async () => {
  const forgotten = new Int32Array(new SharedArrayBuffer(4));
  const count =
    "const { parentPort, workerData } = require('node:worker_threads'); parentPort.on('message', ({ falconSimd }) => falconSimd.forget && workerData[0]++)";
  const pool = open({ size: 1, createWorker: ownWorkers(count, forgotten).createWorker });
  await pool.signer(falcon512, secretKey);
  await pool[Symbol.asyncDispose]();
  expect(forgotten[0]).toBe(1);
});
