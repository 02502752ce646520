import { falcon1024, inspect, useEngine } from 'falcon-simd';
import { algorandSigner, falcon1024det, toConstantTime } from 'falcon-simd/algorand';
import { createPool } from 'falcon-simd/pool';
import { expect, onTestFinished, test } from 'vitest';
import { variantOfNative } from '../../tools/variant.ts';
import { loadAddon } from '../../ts/src/core/engine/addon.ts';
import { defineEngine } from '../../ts/src/core/engine/engine.ts';
import { SIGNER } from '../../ts/src/core/engine/layout.ts';
import { request } from '../parity/checks/check.ts';
import { schemeBytes } from '../parity/protocol.ts';
import { hostedTarget } from '../parity/target.ts';
import { oracle, portableBuild } from '../parity/targets/portable.ts';
import { fusedAddon, WITHOUT_SELF_CHECK } from '../support/addons.ts';
import { concat, hex, range, seeded, seededIntegers, sha256, u32, utf8 } from '../support/bytes.ts';
import { onEachEngine, switchTo } from '../support/engines.ts';
import { needs } from '../support/needs.ts';
import { keysOf, thrown } from '../support/schemes.ts';
import { casesOf } from '../support/vectors.ts';

const cases = casesOf('algorand-det1024');
const seeds = new Map();
function keysFor({ seed }) {
  if (!seeds.has(seed)) seeds.set(seed, falcon1024det.keygen(hex(seed)));
  return seeds.get(seed);
}
const { publicKey, secretKey } = keysOf(falcon1024det);
const message = seeded('message', 70_000);
const signature = falcon1024det.sign(message, secretKey);

onEachEngine((name) => {
  test("gives Algorand's bytes and verdicts", () => {
    for (const one of cases) {
      if (one.kind === 'verify') {
        const key = one.seed ? keysFor(one).publicKey : hex(one.publicKey);
        expect(
          falcon1024det.verify(hex(one.signature), hex(one.message), key, { format: one.format }),
          one.id,
        ).toBe(one.valid);
        continue;
      }
      const made = falcon1024det.sign(hex(one.message), keysFor(one).secretKey);
      expect(sha256(made), one.id).toBe(one.signatureSha256 ?? sha256(hex(one.signature)));
      if (one.ctSignature) expect(toConstantTime(made)).toEqual(hex(one.ctSignature));
    }
  });

  test('signs alike when prepared and when streamed', async () => {
    const [signer, verifier] = [falcon1024det.signer(secretKey), falcon1024det.verifier(publicKey)];
    expect([signer.sign(message), await signer.signStream(new Blob([message]))]).toEqual([
      signature,
      signature,
    ]);
    expect([
      await verifier.verifyStream(signature, new Blob([message])),
      await verifier.verifyStream(toConstantTime(signature), new Blob([message]), { format: 'ct' }),
      verifier.verify(toConstantTime(signature), message),
    ]).toEqual([true, true, false]);
  });

  test('a flipped bit in a prepared key gives an error, and no signature', async () => {
    const core = (await import(/* @vite-ignore */ `falcon-simd/engines/${name}`)).default.start();
    const signer = falcon1024det.signer(secretKey);
    for (const place of seededIntegers('bits', 12, 800, 8 * 110_000)) {
      signer.sign(u32(place));
      core.heap[SIGNER + (place >> 3)] ^= 1 << (place & 7);
      expect(thrown(() => signer.sign(message)).code).toBe('KEY_DAMAGED');
    }
  });
});

test('the pool gives the same', async () => {
  await switchTo('simd128');
  const pool = createPool({ size: 2 });
  onTestFinished(() => pool.terminate());
  const signer = await pool.signer(falcon1024det, secretKey);
  expect(
    await Promise.all([
      pool.sign(falcon1024det, message, secretKey),
      signer.signStream(new Blob([message])),
      algorandSigner(signer).falcon1024Signer(message),
    ]),
  ).toEqual([signature, signature, signature]);
  await expect(signer.sign(message, { entropy: seeded('', 32) })).rejects.toThrow(TypeError);
});

test.for([
  { entropy: seeded('', 32) },
  { extraEntropy: seeded('', 32) },
  { random: () => seeded('', 48) },
  { sampler: 1 },
  { sampler: 2 },
  { context: utf8('c') },
])('no option joins the fixed salt: %#', async (options) => {
  const signer = falcon1024det.signer(secretKey);
  expect(() => falcon1024det.sign(message, secretKey, options)).toThrow(TypeError);
  expect(() => signer.sign(message, options)).toThrow(TypeError);
  await expect(signer.signStream(new Blob([]), options)).rejects.toThrow(TypeError);
});

test('its signatures are named, and are not round 3', () => {
  expect([signature, toConstantTime(signature)].map(inspect)).toEqual(
    ['compressed', 'ct'].map((format) => ({
      kind: 'signature',
      degree: 1024,
      format,
      encoding: 'algorand',
    })),
  );
  expect(falcon1024.verify(signature, message, publicKey, { format: 'any' })).toBe(false);
  expect(thrown(() => toConstantTime(concat(signature, [0]))).code).toBe('INVALID_SIGNATURE');
  expect(() => algorandSigner(falcon1024.signer(secretKey))).toThrow(TypeError);
});

function useAddon(path) {
  useEngine(defineEngine('altered', () => loadAddon(path)));
  onTestFinished(() => switchTo('simd128'));
}

test("a fused build fails this scheme's own known answer, even without the general check", async (context) => {
  needs(context, 'clang-19');
  useAddon(await fusedAddon(WITHOUT_SELF_CHECK));
  expect(falcon1024.sign(message, secretKey)[0]).toBe(0x3a);
  expect(() => falcon1024det.sign(message, secretKey)).toThrow(/round|fus/);
});

// One attempt in 7 billion is too long. Under a bound near the mean, two in five are. The probe's
// plain model of the specification's signer must then take the same retries.
test('a retry for the norm keeps the point, and goes on with the coins', async (context) => {
  needs(context, ...oracle.needs);
  const native = await variantOfNative({ 'scheme/common/params.h': ['70265242', '58500000'] });
  const probe = hostedTarget({ name: 'tight bound', build: { ...portableBuild, native } });
  const salt = concat([0, 10], utf8('FALCON_DET'), new Uint8Array(28));
  const messages = range(24).map(u32);
  const bodies = async (head, requestOf) =>
    (await probe.execute(messages.map(requestOf))).map((reply) => sha256(reply.subarray(1 + head)));
  const made = await bodies(2, (text) => request('', 'algorand_sign', [secretKey, text, 0]));
  expect(made).toEqual(
    await bodies(41, (text) =>
      request('', 'reference_sign', [
        schemeBytes(1024),
        secretKey,
        text,
        salt,
        concat([10], secretKey, text),
        0,
      ]),
    ),
  );
  const retried = messages.filter(
    (text, i) => sha256(falcon1024det.sign(text, secretKey).subarray(2)) !== made[i],
  );
  expect([retried.length > 3, retried.length < 20]).toEqual([true, true]);
});
