// The crypto_sign interface, judged by noble and by the reference's key for a seed.
import { join } from 'node:path';
import * as nobleExports from '@noble/post-quantum/falcon.js';
import { expect, test } from 'vitest';
import { root, run } from '../../tools/process.ts';
import { hex, range, sha256 } from '../support/bytes.ts';
import { needs } from '../support/needs.ts';
import { casesOf } from '../support/vectors.ts';
import {
  byCMake,
  CMAKE_NEEDS,
  fileIn,
  fromSingleFile,
  MINGW,
  output,
  scratchFolder,
  singleFileFolder,
  WINE,
} from './builds.ts';

const noble = { ...nobleExports };
const VARIANTS = ['falcon512', 'falcon512padded', 'falcon1024', 'falcon1024padded'];
const message = Uint8Array.from(range(100));

/** A function that runs pqclean.c, and gives each variant's keys, signature and signed message. */
async function caller(context, [compiler, ...flags], emulator = []) {
  const program = join(scratchFolder(context), 'program.exe');
  await run([compiler, join(root, 'test/c-library/pqclean.c'), ...flags, '-o', program]);
  return async (...args) => {
    const lines = (await output([...emulator, program, ...args])).trim().split(/\r?\n/);
    expect(lines.slice(VARIANTS.length)).toEqual(['0 failures']);
    return VARIANTS.map((_, i) => lines[i].split(' ').map(hex));
  };
}

const librariesIn = (folder) => [
  '-Inative/include',
  `-L${folder}`,
  '-lfalcon_simd_pqclean',
  '-l:libfalcon_simd.a',
];

test.for([
  ['CMake', ['gcc'], async () => librariesIn(await byCMake.x86()), []],
  [
    'the single file',
    ['musl-gcc', '-static', '-DFSIMD_PQCLEAN'],
    async () => [`-I${await singleFileFolder()}`, await fromSingleFile.musl()],
    [],
  ],
  ['MinGW', [MINGW], async () => librariesIn(await fileIn(byCMake.windows, 'library')()), WINE],
])(
  'from %s, it makes fresh keys and signatures that noble takes',
  async ([, compiler, library, emulator], context) => {
    needs(context, ...CMAKE_NEEDS, compiler[0], ...emulator.slice(-1));
    const call = await caller(context, [...compiler, ...(await library())], emulator);
    const made = [...(await call()), ...(await call())];
    for (const [i, [publicKey, secretKey, signature, sealed]] of made.entries()) {
      const scheme = noble[VARIANTS[i % VARIANTS.length]];
      expect([
        scheme.getPublicKey(secretKey),
        scheme.verify(signature, message, publicKey),
        scheme.attached.open(sealed, publicKey),
      ]).toEqual([publicKey, true, message]);
      // One key signed one message twice, so only fresh entropy gives two nonces.
      expect(Buffer.from(sealed).includes(signature.subarray(1, 41))).toBe(false);
    }
    expect(new Set(made.map(([publicKey]) => sha256(publicKey))).size).toBe(made.length);
  },
);

test("with the caller's generator, it makes the reference's keys", async (context) => {
  needs(context, 'gcc');
  const folder = await singleFileFolder();
  const call = await caller(context, [
    'gcc',
    '-DFSIMD_PQCLEAN',
    '-DFSIMD_RANDOM_BYTES=fixed_generator',
    `-I${folder}`,
    join(folder, 'falcon_simd.c'),
  ]);
  for (const scheme of ['falcon512', 'falcon1024']) {
    const known = casesOf('keygen-seeds').find((one) => one.scheme === scheme);
    const [publicKey, secretKey] = (await call(known.seed))[VARIANTS.indexOf(scheme)];
    expect([publicKey, secretKey].map(sha256)).toEqual([
      known.publicKeySha256,
      known.secretKeySha256,
    ]);
  }
});
