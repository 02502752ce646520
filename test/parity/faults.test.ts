// The parity suite can fail: each of these builds is caught, and its fault is named.
import { beforeEach, expect, test } from 'vitest';
import { variantOfNative } from '../../tools/variant.ts';
import { needs } from '../support/needs.ts';
import { subroutineChecks } from './checks/index.ts';
import { retries } from './checks/signing.ts';
import { compare, consult, fusedInstruction } from './compare.ts';
import { hostedTarget } from './target.ts';
import { oracle, portableBuild } from './targets/portable.ts';
import { qemuX86, SSE2_ONLY } from './targets/x86.ts';

const FLOATING_POINT_ERROR = 17;
const GAVE_UP = 18;

const avx2 = (changes, emulator = []) =>
  hostedTarget({
    name: 'faulty',
    emulator,
    build: { compiler: ['clang-19', '-O2'], backends: ['avx2', 'sse2'], ...changes },
  });

async function failuresOf(target) {
  const results = await compare(target, await consult(oracle, subroutineChecks));
  return Object.fromEntries(
    Object.entries(results).flatMap(([check, { failure }]) => (failure ? [[check, failure]] : [])),
  );
}

beforeEach((context) => needs(context, ...oracle.needs));

test('fused multiply-add', async () => {
  const target = avx2({
    compiler: ['clang-19', '-O2', '-mfma', '-ffp-contract=fast'],
    backends: ['avx2'],
  });
  expect(await failuresOf(target)).toMatchObject({
    fft: expect.stringMatching(/^fft_forward size \d+: byte/),
    exponential: expect.stringMatching(/^thresholds/),
  });
  expect(fusedInstruction(await target.disassemble())).toMatch(/^vf/);
  // Such a build refuses to sign, too.
  expect(await target.execute((await retries(oracle)).cases.slice(0, 1))).toEqual([
    Uint8Array.of(FLOATING_POINT_ERROR),
  ]);
});

test('a table limb that is off by one', async () => {
  const native = await variantOfNative({
    'kernels/rcdt.h': ['0x00000003665DA998', '0x00000003665DA999'],
  });
  expect(await failuresOf(avx2({ native }))).toEqual({
    'base-sampler': expect.stringMatching(/^base_sampler edges \d+: byte/),
    'base-sampler-2': expect.stringMatching(/^sliced_sampler edges \d+: byte/),
  });
});

test('falling back to another backend', async (context) => {
  const emulator = qemuX86(SSE2_ONLY);
  needs(context, emulator[0]);
  expect(await failuresOf(avx2({}, emulator))).toEqual({ backend: 'sse2 ran in place of avx2' });
});

test('each retry vector does need a second attempt', async () => {
  const native = await variantOfNative({
    'scheme/sign/attempts.c': ['MAX_ATTEMPTS = 27', 'MAX_ATTEMPTS = 1'],
  });
  const { cases } = await retries(oracle);
  expect(
    await hostedTarget({ name: 'one attempt', build: { ...portableBuild, native } }).execute(cases),
  ).toEqual(cases.map(() => Uint8Array.of(GAVE_UP)));
});
