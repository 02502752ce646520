// Memory that is the same after runs with two different secrets holds neither of them.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { falcon512ct, falcon512padded, falcon1024padded, inspect, useEngine } from 'falcon-simd';
import { fndsa512, secretKeyFromRound3 } from 'falcon-simd/fn-dsa-2026-07';
import { exportKey, importKey } from 'falcon-simd/keys';
import { describe, expect, test } from 'vitest';
import { compile } from '../../tools/compile.ts';
import { root, run } from '../../tools/process.ts';
import { emcc } from '../../tools/toolchains.ts';
import { variantOfNative } from '../../tools/variant.ts';
import { coreOf } from '../../ts/src/core/engine/core.ts';
import { defineEngine } from '../../ts/src/core/engine/engine.ts';
import { PUBLIC_KEY, STREAM } from '../../ts/src/core/engine/layout.ts';
import { moduleBuild } from '../../wasm/build.ts';
import { flipped, seeded } from '../support/bytes.ts';
import { needs } from '../support/needs.ts';

const message = seeded('message', 59);

async function* failing() {
  yield message;
  throw new Error('the source broke');
}

async function withSigner({ scheme, secretKey, entropy }, use) {
  const signer = scheme.signer(secretKey);
  await use(signer, { entropy });
  signer.dispose();
}

/** Each gets a scheme, and a key pair, a seed and entropy that all depend on the secret. */
const OPERATIONS = {
  keygen: ({ scheme, seed }) => scheme.keygen(seed),
  sign: ({ scheme, secretKey, entropy }) => scheme.sign(message, secretKey, { entropy }),
  getPublicKey: ({ scheme, secretKey }) => scheme.getPublicKey(secretKey),
  'a disposed signer': (secret) => withSigner(secret, () => {}),
  'a signer that signed': (secret) =>
    withSigner(secret, (signer, options) => signer.sign(message, options)),
  'a signer that another displaced': ({ scheme, secretKey, entropy }) => {
    scheme.signer(secretKey).sign(message, { entropy });
    scheme.signer(scheme.keygen(message).secretKey).sign(message, { entropy: message });
  },
  'a stream': (secret) =>
    withSigner(secret, (signer, options) => signer.signStream(new Blob([message]), options)),
  'a stream in flight': (secret) =>
    withSigner(secret, (signer, options) => void signer.signStream(new ReadableStream(), options)),
  'a failed stream': (secret) =>
    withSigner(secret, (signer, options) =>
      expect(signer.signStream(failing(), options)).rejects.toThrow('broke'),
    ),
  'sampler 2': ({ scheme, secretKey, entropy }) =>
    scheme.sign(message, secretKey, { entropy, sampler: 2 }),
  'a damaged key': ({ scheme, secretKey }) =>
    expect(() => scheme.sign(message, flipped(secretKey, -100))).toThrow('NTRU'),
  'a wrong digest': ({ seed, entropy }) =>
    expect(() =>
      fndsa512.sign(message, fndsa512.keygen(seed).secretKey, { entropy, prehash: 'SHA-256' }),
    ).toThrow('digest'),
  conversion: ({ secretKey }) => secretKeyFromRound3(secretKey),
  inspection: ({ secretKey }) => inspect(secretKey),
  // The answer is public, so it must be the same for both: with no zero nibble, any CT body is sound.
  'inspection of a cut key': ({ secretKey }) =>
    expect(
      inspect(
        secretKey
          .slice(0, 809)
          .map((byte) => byte | 0x11)
          .fill(0x59, 0, 1),
      ),
    ).toMatchObject({ format: 'ct' }),
  'a key file': ({ secretKey }) => importKey(exportKey({ secretKey }, 'pem')),
};

/** The operations after which the module's memory, stack included, depends on the secret. */
async function leavingResidue(path, scheme) {
  const module = new WebAssembly.Module(readFileSync(path));
  const startFresh = () => {
    const engine = defineEngine('fresh', () => coreOf(new WebAssembly.Instance(module).exports));
    useEngine(engine);
    return engine.start();
  };
  startFresh();
  const secrets = [1, 2].map((i) => ({
    scheme,
    seed: seeded(`seed ${i}`, 48),
    entropy: seeded(`entropy ${i}`, 32),
    ...scheme.keygen(seeded(i, 48)),
  }));
  const leaving = [];
  for (const [name, operation] of Object.entries(OPERATIONS)) {
    const memories = [];
    for (const secret of secrets) {
      const { heap } = startFresh();
      await operation(secret);
      // The public key and the signature lie here.
      heap.fill(0, PUBLIC_KEY, STREAM);
      memories.push(Buffer.from(heap.buffer));
    }
    if (!memories[0].equals(memories[1])) leaving.push(name);
  }
  return leaving;
}

const FAULTS = {
  workspace: { 'scheme/sign/sign.c': ['  wipe(w, offsetof', '  wipe(w, 0 * offsetof'] },
  stack: { 'dispatch/wipe_stack.c': ['wipe(stack, sizeof stack)', 'wipe(stack, 1)'] },
};

describe('WebAssembly memory', () => {
  test.for(['simd128', 'scalar', 'integer'])('of %s holds no secret afterwards', async (name) => {
    for (const scheme of [falcon512padded, falcon1024padded, falcon512ct]) {
      expect(await leavingResidue(join(root, 'wasm', 'modules', `${name}.wasm`), scheme)).toEqual(
        [],
      );
    }
  });

  test.for(Object.entries(FAULTS))('would show an unwiped %s', async ([, edits], context) => {
    needs(context, emcc);
    const path = await compile({
      ...moduleBuild('portable', false),
      native: await variantOfNative(edits),
    });
    expect(await leavingResidue(path, falcon512padded)).toContain('sign');
  });
});

describe('the C workspaces and stack', () => {
  const residue = async (compiler, backend, native = undefined) =>
    (
      await run([
        await compile({
          compiler,
          backends: [backend],
          sources: ['test/audit/programs/residue.c'],
          native,
        }),
      ])
    ).toString();

  test.concurrent.for([
    ['gcc', '-O3', 'avx2'],
    ['clang-19', '-O2', 'avx2'],
    ['clang-19', '-O2', 'sse2'],
    ['clang-19', '-O2', 'integer'],
    ['clang-19', '-O0', 'avx2'],
  ])('hold no secret afterwards: %s %s, %s', async ([compiler, level, backend], context) => {
    needs(context, compiler);
    context.expect(await residue([compiler, level], backend)).toBe('done\n');
  });

  test.for([
    ['workspace', /[1-9]\d* bytes of scratch/],
    ['stack', /[1-9]\d* of stack/],
  ])('would show an unwiped %s', async ([part, report], context) => {
    needs(context, 'clang-19');
    expect(await residue(['clang-19', '-O2'], 'avx2', await variantOfNative(FAULTS[part]))).toMatch(
      report,
    );
  });
});

test('dispose() wipes the only copy of a prepared key', () => {
  useEngine(
    defineEngine('fresh', () =>
      coreOf(
        new WebAssembly.Instance(
          new WebAssembly.Module(readFileSync(join(root, 'wasm/modules/simd128.wasm'))),
        ).exports,
      ),
    ),
  );
  const { secretKey } = falcon512padded.keygen();
  const { slice } = Uint8Array.prototype;
  const copies = [];
  Uint8Array.prototype.slice = function (...args) {
    return copies[copies.push(slice.apply(this, args)) - 1];
  };
  const signer = falcon512padded.signer(secretKey);
  delete Uint8Array.prototype.slice;
  const large = copies.filter(({ length }) => length > 2000);
  expect(large.map((copy) => copy.some(Boolean))).toEqual([true]);
  signer.dispose();
  expect(large[0].some(Boolean)).toBe(false);
});
