import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { compile } from '../../tools/compile.ts';
import { attempt, root } from '../../tools/process.ts';
import { variantOfNative } from '../../tools/variant.ts';
import { allChecks } from '../parity/checks/index.ts';
import { parityKeys, signCase } from '../parity/checks/signing.ts';
import { compare, consult } from '../parity/compare.ts';
import { algorandScheme, splitKeys } from '../parity/protocol.ts';
import { hostedTarget } from '../parity/target.ts';
import { oracle } from '../parity/targets/portable.ts';
import { concat, i16s, seeded } from '../support/bytes.ts';
import { needs } from '../support/needs.ts';
import { atLength } from './length.ts';

const SANITIZED = [
  'clang-19',
  '-O1',
  '-g',
  '-fsanitize=address,undefined',
  '-fno-sanitize-recover=all',
  '-DFSIMD_ASSERTIONS',
  '-DPROBE_SANITIZED',
];

const sanitized = (backend, native = undefined) =>
  hostedTarget({
    name: backend,
    build: { compiler: SANITIZED, backends: [backend], native },
    share: atLength ? 1 : 0.03,
  });

describe('under AddressSanitizer and UndefinedBehaviorSanitizer, with bounds asserted', () => {
  let consulted = null;
  const checks = () => {
    consulted ??= parityKeys(oracle).then(async (keys) =>
      consult(oracle, await allChecks(oracle, keys, false)),
    );
    return consulted;
  };

  test.concurrent.for(atLength ? ['portable', 'integer', 'sse2', 'avx2'] : ['portable', 'avx2'])(
    '%s passes the parity checks',
    async (backend, context) => {
      needs(context, ...oracle.needs);
      const results = await compare(sanitized(backend), await checks());
      context.expect(Object.values(results).flatMap(({ failure }) => failure ?? [])).toEqual([]);
    },
  );

  test("a kernel's input that is out of bounds is caught", async (context) => {
    needs(context, 'clang-19');
    await expect(
      sanitized('avx2').execute([{ routine: 'ntt_forward', args: [i16s(Array(512).fill(12290))] }]),
    ).rejects.toThrow(/SIGILL/);
  });
});

describe('libFuzzer', () => {
  /** The first byte of an input, which fuzz/input.h reads. */
  const choice = ({ degree, scheme }) => [
    2 * (scheme[0] > 0 ? 2 + scheme[0] : scheme[2]) + Number(degree === 1024),
  ];

  /** Each scheme's first byte, with a key pair and its signature on the empty message. */
  async function samples() {
    const keys = await parityKeys(oracle);
    const empty = new Uint8Array();
    const replies = await oracle.execute(keys.map((key) => signCase(key, 'fuzz', empty)));
    const ask = async (routine, ...args) => (await oracle.execute([{ routine, args }]))[0];
    const algorand = splitKeys(await ask('keygen', algorandScheme(), seeded('fuzz', 48)));
    const compressed = (await ask('algorand_sign', algorand.secretKey, empty, 0)).subarray(1);
    return [
      ...keys.map((key, i) => [choice(key), key, replies[i].subarray(1)]),
      [[10], algorand, compressed],
      [[11], algorand, (await ask('algorand_to_ct', compressed)).subarray(1)],
    ];
  }

  const FIRST_INPUTS = {
    decoders: (key, signature) => [key.publicKey, key.secretKey, signature],
    verification: (key, signature) => [concat(key.publicKey, signature)],
    signing: (key) => [key.secretKey, concat(key.secretKey, seeded('moves', 2))],
  };

  async function fuzz(name, limit, native = undefined) {
    const source = `test/audit/fuzz/${name}.c`;
    const layout =
      name === 'verification'
        ? { backends: ['avx2', 'sse2', 'portable'], sources: [source] }
        : { backends: ['avx2'], backendSources: [source] };
    const program = await compile({
      compiler: [...SANITIZED, '-fsanitize=fuzzer'],
      ...layout,
      native,
    });
    mkdirSync(join(root, 'build', 'fuzz'), { recursive: true });
    const corpus = mkdtempSync(join(root, 'build', 'fuzz', `${name}-`));
    for (const [first, key, signature] of await samples()) {
      for (const [j, data] of FIRST_INPUTS[name](key, signature).entries())
        writeFileSync(join(corpus, `${first}-${j}`), concat(first, data));
    }
    return attempt([program, corpus, '-seed=1', '-max_len=4096', '-timeout=20', limit], {
      cwd: corpus,
      timeout: 800_000,
    });
  }

  test.concurrent.for([
    ['decoders', 30000],
    ['verification', 5000],
    ['signing', 1000],
  ])('finds nothing in %s', async ([name, runs], context) => {
    needs(context, ...oracle.needs);
    const { status, stderr } = await fuzz(name, atLength ? '-max_total_time=600' : `-runs=${runs}`);
    context.expect(status, stderr.slice(-4000)).toBe(0);
    console.log(`${name}: ${stderr.match(/Done \d+ runs.*/)[0]}`);
  });

  test.for([
    [
      'a read past the end',
      'decoders',
      {
        'scheme/common/compress.c': [
          'load_le64_within(body, loaded, size)',
          'load_le64_within(body, loaded, size + 1)',
        ],
      },
      'heap-buffer-overflow',
    ],
    [
      'a second encoding',
      'decoders',
      { 'scheme/common/signature.c': ['if (body[i] != 0)', 'if (body[i] != 0 && i + 1 < size)'] },
      'deadly signal',
    ],
    [
      'a backend that disagrees',
      'verification',
      { 'kernels/vector/width_128.h': ['7, 6, 5, 4, 3, 2, 1, 0', '7, 6, 5, 4, 3, 2, 0, 1'] },
      'deadly signal',
    ],
    [
      'two signers that disagree on a key',
      'signing',
      {
        'scheme/sign/signer.c': [
          'equation_fails(f, g, F, G, logn) >> 31',
          'equation_fails(f, g, F, G, logn) >> 31 ^ (size == 1345)',
        ],
      },
      'deadly signal',
    ],
    [
      'a batch that reads past a signature',
      'verification',
      { 'scheme/verify/batch.c': ['signature_size - head, 0}', 'signature_size - head + 1, 0}'] },
      'heap-buffer-overflow',
    ],
    [
      'a batch that disagrees with single verification',
      'verification',
      { 'kernels/hash_x4.c': ['= 0x1f;', '= 0x06;'] },
      'deadly signal',
    ],
    [
      "a read past the end of Algorand's message",
      'signing',
      { 'scheme/algorand/sign.c': ['min_size(size - at,', 'min_size(size - at + 1,'] },
      'heap-buffer-overflow',
    ],
  ])('finds %s', async ([, name, edits, report], context) => {
    needs(context, ...oracle.needs);
    const { status, stderr } = await fuzz(name, '-runs=300000', await variantOfNative(edits));
    expect([status !== 0, stderr.includes(report)]).toEqual([true, true]);
  });
});
