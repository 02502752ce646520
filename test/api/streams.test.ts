// What is signed or verified is what the caller gave, however it is given.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PassThrough, Readable } from 'node:stream';
import { falcon512 } from 'falcon-simd';
import { falcon512buff } from 'falcon-simd/buff';
import { createPool } from 'falcon-simd/pool';
import * as verifyOnly from 'falcon-simd/verify';
import { Minipass } from 'minipass';
import readableStream3 from 'readable-stream';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { ReadableStream as PolyfillStream } from 'web-streams-polyfill';
import { run } from '../../tools/process.ts';
import { flipped, seeded, utf8 } from '../support/bytes.ts';
import { keysOf } from '../support/schemes.ts';

const { publicKey, secretKey } = keysOf(falcon512);
const data = seeded('data', 700_000);
const entropy = seeded('entropy', 32);
const [onData, onNothing] = [data, new Uint8Array()].map((message) =>
  falcon512.sign(message, secretKey, { entropy }),
);
const pool = createPool({ size: 2 });
afterAll(() => pool.terminate());

const webStream = (Class) => (chunks) =>
  new Class({
    start(controller) {
      for (const chunk of chunks) controller.enqueue(chunk);
      controller.close();
    },
  });
const written = (Class) => (chunks) => {
  const stream = new Class();
  for (const chunk of chunks) stream.write(Buffer.from(chunk));
  stream.end();
  return stream;
};
async function* generator(chunks) {
  yield* chunks;
}
const drain = async (source) => {
  for await (const _ of source);
};
const silent = () => new ReadableStream();

const READ_ONCE = {
  'a Node stream': (chunks) => Readable.from(chunks),
  'a web stream': webStream(ReadableStream),
  'a polyfill stream': webStream(PolyfillStream),
  minipass: written(Minipass),
  'readable-stream 3': written(readableStream3.PassThrough),
};
const INDIRECT = {
  'a generator': generator,
  'a wrapped generator': (chunks) => {
    const inner = generator(chunks);
    return { [Symbol.asyncIterator]: () => inner };
  },
  'a wrapped stream': (chunks) => {
    const inner = webStream(ReadableStream)(chunks);
    return { stream: () => inner };
  },
};

const local = (scheme) => (signature, source, options) =>
  scheme.verifier(publicKey).verifyStream(signature, source, options);

describe.each([
  ['the main entry', falcon512.signer(secretKey), local(falcon512)],
  ['the verify entry', falcon512.signer(secretKey), local(verifyOnly.falcon512)],
  [
    'the pool',
    await pool.signer(falcon512, secretKey),
    (signature, source, options) =>
      pool.verifyStream(falcon512, signature, source, publicKey, options),
  ],
])('%s', (_, signer, verify) => {
  const sign = (source, options = {}) => signer.signStream(source, { entropy, ...options });
  const chunks = () => [data.slice(0, 5), data.slice(5, 300_000), data.slice(300_000)];

  test.for(Object.entries({ ...READ_ONCE, ...INDIRECT }))('reads %s once', async ([, make]) => {
    expect([await sign(make(chunks())), await sign(make([]), { length: 0 })]).toEqual([
      onData,
      onNothing,
    ]);
    const shared = make(chunks());
    const [first, second] = await Promise.allSettled([
      verify(onData, shared),
      verify(onNothing, shared),
    ]);
    expect([first.value, second.reason?.message]).toEqual([true, 'source has already been read']);
    await expect(verify(onNothing, shared)).rejects.toThrow('already been read');
  });

  test.for(Object.entries(READ_ONCE))(
    'refuses %s that the caller has drained',
    async ([, make]) => {
      const source = make(chunks());
      await drain(source);
      await expect(verify(onNothing, source)).rejects.toThrow('already been read');
    },
  );

  test('refuses a new iterator of a drained stream, and a stream that was read in part', async () => {
    const drained = Readable.from(chunks());
    await drain(drained);
    const part = new PassThrough().end(data);
    part.read(1);
    for (const source of [drained[Symbol.asyncIterator](), part])
      await expect(sign(source)).rejects.toThrow('already been read');
  });

  test('takes empty sources, and those that can be read again', async () => {
    for (const empty of [
      new Blob([]),
      Readable.from([]),
      generator([]),
      webStream(ReadableStream)([]),
    ])
      expect(await verify(onNothing, empty)).toBe(true);
    for (const source of [new Blob([data]), { [Symbol.asyncIterator]: () => generator(chunks()) }])
      expect(
        await Promise.all([onData, onData, onNothing].map((one) => verify(one, source))),
      ).toEqual([true, true, false]);
  });

  test("takes a file's web stream", async () => {
    const folder = mkdtempSync(join(tmpdir(), 'falcon-simd-'));
    writeFileSync(join(folder, 'data'), data);
    const file = await open(join(folder, 'data'));
    onTestFinished(() => file.close().then(() => rmSync(folder, { recursive: true })));
    expect(await verify(onData, file.readableWebStream())).toBe(true);
  });

  test('length shows a drained generator, and any other wrong size', async () => {
    const drained = generator(chunks());
    await drain(drained);
    for (const [source, length] of [
      [drained, data.length],
      [new Blob([data]), data.length - 1],
      [new Blob([data]), data.length + 1],
    ])
      await expect(verify(onNothing, source, { length })).rejects.toMatchObject({
        code: 'INVALID_LENGTH',
      });
    expect(await verify(onData, new Blob([data]), { length: data.length })).toBe(true);
    await expect(sign(new Blob([]), { length: -1 })).rejects.toThrow(TypeError);
  });

  test('reports progress, and stops at a signal even while the source is silent', async () => {
    const seen = [];
    await sign(new Blob([data]), { onProgress: (bytes) => seen.push(bytes) });
    expect([seen.length > 5, seen.at(-1), seen]).toEqual([
      true,
      data.length,
      seen.toSorted((a, b) => a - b),
    ]);
    const [controller, reason] = [new AbortController(), new Error('enough')];
    let cancelled = false;
    const watched = new ReadableStream({
      cancel() {
        cancelled = true;
      },
    });
    const calls = [
      sign(watched, { signal: controller.signal }),
      verify(onData, silent(), { signal: controller.signal }),
    ];
    setTimeout(() => controller.abort(reason), 20);
    expect((await Promise.allSettled(calls)).map((one) => one.reason)).toEqual([reason, reason]);
    await expect.poll(() => cancelled).toBe(true);
    await expect(sign(new Blob([]), { signal: controller.signal })).rejects.toBe(reason);
  });

  test('lets a timer run inside one endless source that never waits', async () => {
    const endless = (async function* () {
      for (;;) yield data;
    })();
    await expect(verify(onData, endless, { signal: AbortSignal.timeout(1) })).rejects.toMatchObject(
      { name: 'TimeoutError' },
    );
  });

  test('is not misled by a buffer that the source reuses', async () => {
    const reused = new Uint8Array(7000);
    async function* refilled() {
      for (let at = 0; at < data.length; at += 7000) {
        reused.set(data.subarray(at, at + 7000));
        yield reused;
      }
    }
    expect(await sign(refilled())).toEqual(onData);
  });
});

test('dispose() ends the reading', async () => {
  const signer = falcon512.signer(secretKey);
  let read = 0;
  async function* source() {
    for (; read < 100; read++) {
      if (read === 3) signer.dispose();
      yield data;
    }
  }
  await expect(signer.signStream(source())).rejects.toMatchObject({ code: 'DISPOSED' });
  expect(read).toBe(3);
});

test('streams work under --jitless', async () => {
  const script = `import { falcon512, useEngine } from 'falcon-simd'; import js from 'falcon-simd/engines/js';
    useEngine(js);
    console.log((await falcon512.signer(falcon512.keygen().secretKey).signStream(new Blob(['a']).stream()))[0]);`;
  expect(`${await run([process.execPath, '--jitless', '--input-type=module', '-e', script])}`).toBe(
    '57\n',
  );
});

describe('bytes are read through the intrinsics', () => {
  class Whole extends Uint8Array {
    constructor(bytes) {
      super(bytes);
      this.note = 'its subarray ignores its arguments';
    }
  }
  const lying = (bytes, length) =>
    Object.defineProperties(bytes.slice(), {
      length: { get: length },
      byteLength: { value: 0 },
      buffer: { value: new ArrayBuffer(1) },
      subarray: { value: () => new Uint8Array() },
      slice: { value: () => new Uint8Array() },
    });

  test.for([(bytes) => new Whole(bytes), (bytes) => lying(bytes, () => 3)])('%#', async (wrap) => {
    expect([
      falcon512.sign(wrap(data), wrap(secretKey), { entropy: wrap(entropy) }),
      await pool.sign(falcon512, wrap(data), wrap(secretKey), { entropy: wrap(entropy) }),
      await falcon512.signer(secretKey).signStream(generator([wrap(data)]), { entropy }),
    ]).toEqual([onData, onData, onData]);
    expect(
      [data, flipped(data, -1)].map((message) =>
        falcon512.verify(wrap(onData), wrap(message), wrap(publicKey)),
      ),
    ).toEqual([true, false]);
  });

  test('a context whose length changes does not reach the entropy', () => {
    const [keys, context] = [keysOf(falcon512buff), utf8('context')];
    let reads = 0;
    const sign = (given) => falcon512buff.sign(data, keys.secretKey, { entropy, context: given });
    expect(sign(lying(context, () => (reads++ ? 7000 : 7)))).toEqual(sign(context));
  });

  test('a message that an option detaches is refused', () => {
    const message = data.slice();
    const random = () => structuredClone(message.buffer, { transfer: [message.buffer] }) && entropy;
    expect(() => falcon512.sign(message, secretKey, { random })).toThrow('detached');
  });
});
