import { Readable } from 'node:stream';
import { runInNewContext } from 'node:vm';
import { FalconError, falcon512, falcon1024, inspect, useEngine } from 'falcon-simd';
import scalar from 'falcon-simd/engines/scalar';
import * as verifyOnly from 'falcon-simd/verify';
import { afterEach, expect, test, vi } from 'vitest';
import { concat, flipped, seeded, utf8 } from '../support/bytes.ts';
import { onEachEngine } from '../support/engines.ts';
import { keysOf, schemes, thrown } from '../support/schemes.ts';

const message = utf8('pay alice');
const { publicKey, secretKey } = keysOf(falcon512);
const signature = falcon512.sign(message, secretKey);

function detached() {
  const bytes = new Uint8Array(9);
  structuredClone(bytes.buffer, { transfer: [bytes.buffer] });
  return bytes;
}

const NOT_BYTES = {
  'a string': 'pay alice',
  'an ArrayBuffer': new ArrayBuffer(9),
  'a DataView': new DataView(new ArrayBuffer(9)),
  'a Uint16Array': new Uint16Array(9),
  'a Uint8ClampedArray': new Uint8ClampedArray(9),
  'an array': [1, 2],
  'an impostor': { length: 0, [Symbol.toStringTag]: 'Uint8Array', __proto__: Uint8Array.prototype },
  'a stream': new ReadableStream(),
  'a detached array': detached(),
  null: null,
};

afterEach(() => {
  vi.unstubAllGlobals();
  expect(
    falcon512.verify(falcon512.sign(message, secretKey), message, publicKey),
    'the next call works',
  ).toBe(true);
});

onEachEngine(() => {
  test.for(Object.entries(NOT_BYTES))('refuses %s, and names the argument', async ([, bad]) => {
    const [signer, verifier] = [falcon512.signer(secretKey), falcon512.verifier(publicKey)];
    const calls = [
      ['seed', () => falcon512.keygen(bad)],
      ['message', () => falcon512.sign(bad, secretKey)],
      ['secretKey', () => falcon512.sign(message, bad)],
      ['options.entropy', () => signer.sign(message, { entropy: bad })],
      ['message', () => signer.sign(bad)],
      ['signature', () => falcon512.verify(bad, message, publicKey)],
      ['message', () => falcon512.verify(signature, bad, publicKey)],
      ['publicKey', () => falcon512.verify(signature, message, bad)],
      ['message', () => verifier.verify(signature, bad)],
      ['message', () => verifyOnly.falcon512.verify(signature, bad, publicKey)],
      ['sealed', () => falcon512.attached.open(bad, publicKey)],
      ['bytes', () => inspect(bad)],
    ];
    for (const [name, call] of calls)
      expect(thrown(call)).toMatchObject({
        name: 'TypeError',
        message: expect.stringMatching(`^${name} `),
      });
    // Node's own file streams give these.
    if (bad instanceof ArrayBuffer) return;
    const source = async function* () {
      yield* [message, bad];
    };
    await expect(signer.signStream(source())).rejects.toThrow(/^each chunk of source/);
    await expect(verifier.verifyStream(signature, source())).rejects.toThrow(TypeError);
  });

  test('takes Buffers, views and arrays of another realm', () => {
    const forms = [
      Buffer.from,
      (bytes) => concat([1, 2, 3], bytes, [4]).subarray(3, -1),
      (bytes) => runInNewContext('Uint8Array').from(bytes),
    ];
    for (const form of forms) {
      expect(
        falcon512.verify(
          form(falcon512.sign(form(message), form(secretKey))),
          form(message),
          form(publicKey),
        ),
      ).toBe(true);
    }
  });

  test.for([
    ['this is a Falcon-1024 key', () => falcon512.sign(message, keysOf(falcon1024).secretKey)],
    ['this is a Falcon-512 key', () => falcon1024.verify(signature, message, publicKey)],
    ['this is a public key', () => falcon512.signer(publicKey)],
    ['this is a secret key', () => falcon512.verify(signature, message, secretKey)],
    ['without its header byte', () => falcon512.sign(message, secretKey.subarray(1))],
    ['has 0 bytes', () => falcon512.sign(message, new Uint8Array())],
    ['has 0 bytes', () => falcon512.verify(signature, message, new Uint8Array())],
    ['may be PEM', () => falcon512.verifier(utf8('-----BEGIN PUBLIC KEY-----'))],
    ['first byte', () => falcon512.getPublicKey(flipped(secretKey, 0))],
    ['out of range', () => falcon512.verifier(publicKey.slice().fill(255, 1))],
    ['NTRU equation', () => falcon512.sign(message, secretKey.slice().fill(0, -512))],
    ['FN-DSA draft secret key', () => falcon512.sign(message, keysOf(schemes.fndsa512).secretKey)],
    ['where fndsa512-2026-07 needs 1345', () => schemes.fndsa512.sign(message, secretKey)],
  ])('says of a bad key: %s', ([cause, call]) => {
    const error = thrown(call);
    expect(error).toBeInstanceOf(FalconError);
    expect(error).toMatchObject({ code: 'INVALID_KEY', message: expect.stringContaining(cause) });
  });

  test('gives false for any other bytes', () => {
    for (const length of [0, 1, 41, 42, 666, 809, 1577, 1578, 1e6]) {
      expect(
        falcon512.verify(seeded('noise', length).fill(0x39, 0, 1), message, publicKey, {
          format: 'any',
        }),
      ).toBe(false);
    }
    expect(falcon512.verify(signature, message, publicKey)).toBe(true);
    expect(falcon512.verify(signature, message, flipped(publicKey, 0))).toBe(false);
    expect(falcon512.verify(signature, message, publicKey.slice().fill(255, -2))).toBe(false);
  });
});

test.for([
  [{ context: new Uint8Array() }, 'unsupported option "context"'],
  [{ entropi: new Uint8Array(32) }, 'unsupported option "entropi"'],
  [{ extraEntropy: false }, 'deterministic'],
  [{ entropy: new Uint8Array(31) }, 'has 31 bytes'],
  [{ random: () => undefined }, 'the result of options.random'],
  [{ random: 5 }, 'must be a function'],
  [null, 'options must be an object'],
  [new Uint8Array(32), 'options must be an object'],
])('refuses the options %o', ([options, cause]) =>
  expect(() => falcon512.sign(message, secretKey, options)).toThrow(cause),
);

test('refuses a short seed and an unknown format', () => {
  expect(thrown(() => falcon512.keygen(new Uint8Array(31))).code).toBe('INVALID_LENGTH');
  expect(() => falcon512.verify(signature, message, publicKey, { format: 'ct' })).toThrow(
    TypeError,
  );
});

test('refuses a source that is no stream or is used up, and cancels one that it gives up on', async () => {
  const signer = falcon512.signer(secretKey);
  for (const source of ['', message, [message], {}, undefined])
    await expect(signer.signStream(source)).rejects.toThrow(/^source must be/);
  const generator = (async function* () {
    yield message;
  })();
  for (const source of [
    Readable.from([Buffer.from(message)]),
    new Blob([message]).stream(),
    generator,
  ]) {
    await signer.signStream(source);
    await expect(signer.signStream(source)).rejects.toThrow('already been read');
  }
  const cancelled = new Blob([message]).stream();
  await cancelled.cancel();
  await expect(signer.signStream(cancelled)).rejects.toThrow('already been read');
  const cancel = vi.fn();
  const text = new ReadableStream({ start: (controller) => controller.enqueue('text'), cancel });
  await expect(signer.signStream(text)).rejects.toThrow(TypeError);
  expect([cancel.mock.calls.length, text.locked]).toEqual([1, false]);
});

test('without a random source, verifies and signs with entropy, and says why it can do no more', () => {
  vi.stubGlobal('crypto', undefined);
  expect(
    falcon512.verify(
      falcon512.sign(message, secretKey, { entropy: secretKey }),
      message,
      publicKey,
    ),
  ).toBe(true);
  for (const call of [() => falcon512.sign(message, secretKey), falcon512.keygen])
    expect(thrown(call).code).toBe('NO_RANDOMNESS');
});

test('useEngine takes the first that runs, and keeps the old one if none does', () => {
  const broken = { name: 'broken', start: () => JSON.parse('') };
  expect(useEngine(broken, scalar)).toBe('scalar');
  expect(thrown(() => useEngine([broken]))).toMatchObject({
    code: 'ENGINE_UNAVAILABLE',
    message: expect.stringContaining('The broken engine'),
  });
  expect(() => useEngine('scalar')).toThrow(TypeError);
});

test('both entry points know each other’s errors', () => {
  expect(thrown(() => verifyOnly.falcon512.verifier(secretKey))).toBeInstanceOf(FalconError);
  expect(new FalconError('INTERNAL', 'parent')).not.toBeInstanceOf(class extends FalconError {});
  expect(new Error('other')).not.toBeInstanceOf(FalconError);
});
