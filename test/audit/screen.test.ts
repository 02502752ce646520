// The claims of native/kernels/screen_logarithm.h, on each vector backend's own code.
import { readFileSync } from 'node:fs';
import { describe, test } from 'vitest';
import { compile } from '../../tools/compile.ts';
import { run } from '../../tools/process.ts';
import { emcc } from '../../tools/toolchains.ts';
import { variantOfNative } from '../../tools/variant.ts';
import { wasmBuild } from '../../wasm/build.ts';
import { aarch64Build, processors } from '../parity/targets/arm.ts';
import { asDoubles, concat, doubles, seededUnits, u32 } from '../support/bytes.ts';
import { needs } from '../support/needs.ts';
import { atLength } from './length.ts';
import { hostHasAvx512 } from './replay/machines.ts';

const SIGMA_MAX = 1.8205;
const SIGMA_MINS = [1.2778336969128337, 1.298280334344292];
const [VALUES_OF_Z, PREFIXES] = [38, 4096];

/** Where a float's rounding turns, beside 0, 1/2 and 1. Far bases make `centre + 1` round too. */
const NEAR = [0, 2 ** -60, 2 ** -53, 2 ** -25, 2 ** -24, 3 * 2 ** -25, 2 ** -23, 2 ** -20];
const EDGES = [
  ...NEAR.flatMap((near) => [near, -near, 0.5 + near, 1 - near]),
  ...[2 ** 30 - 1, 2 ** 29 - 1, -(2 ** 30) + 1].flatMap((base) =>
    [0, 2 ** -23, 1 / 3, 1 - 2 ** -23].map((rho) => base + rho),
  ),
];

/** One seeded point in each cell: round numbers would be exact in single precision. */
const cells = (label, count) => seededUnits(label, count).map((unit, i) => (i + unit) / count);

function gridOf(rhos, sigmas) {
  const centres = [...EDGES, ...cells('rho', rhos).map((rho, i) => rho + (i % 5) * 1000 - 2000)];
  const leaves = SIGMA_MINS.flatMap((least) =>
    [0, 2 ** -24, ...cells(least, sigmas), 1].map((part) => {
      const sigma = least + part * (SIGMA_MAX - least);
      return [1 / (2 * sigma ** 2), least / sigma];
    }),
  );
  return { centres, leaves };
}

const PROGRAM = { backendSources: ['test/audit/programs/screen.c'] };

const hosted = (build, emulator = []) => ({
  needs: [build.compiler[0], ...emulator.slice(0, 1)],
  async execute(input, native) {
    const sources = ['test/parity/probe/hosted.c'];
    const program = await compile({ ...build, ...PROGRAM, sources, native });
    return run([...emulator, program], { input, timeout: 3_600_000 });
  },
});

const simd128 = {
  needs: [emcc],
  async execute(input, native) {
    const build = wasmBuild('simd128', [], ['--export=probe_serve', '--import-undefined']);
    const module = readFileSync(await compile({ ...build, ...PROGRAM, native }));
    let [rest, output] = [input, new Uint8Array()];
    const view = (address, size) => new Uint8Array(instance.exports.memory.buffer, address, size);
    const env = {
      probe_read(address, size) {
        view(address, size).set(rest.subarray(0, size));
        rest = rest.subarray(size);
      },
      probe_write(address, size) {
        output = view(address, size).slice();
      },
    };
    const { instance } = await WebAssembly.instantiate(module, { env });
    instance.exports.probe_serve();
    return output;
  },
};

const x86 = (backend) => hosted({ compiler: ['clang-19', '-O2'], backends: [backend] });
const TARGETS = {
  sse2: x86('sse2'),
  avx2: x86('avx2'),
  avx512: x86('avx512'),
  simd128,
  ...(atLength && { neon: hosted(aarch64Build(['neon']), processors.neon) }),
};

async function findingsOf(context, name, { centres, leaves }, native = undefined) {
  needs(context, ...TARGETS[name].needs);
  const sizes = [centres.length, leaves.length].map(u32);
  const input = concat(...sizes, doubles(centres), doubles(leaves.flat()));
  const [verdicts, contradictions, notThreeUndecided, subnormals, error, logGammaError] = asDoubles(
    await TARGETS[name].execute(input, native),
  );
  context.expect(verdicts).toBe(VALUES_OF_Z * PREFIXES * centres.length * leaves.length);
  return { verdicts, contradictions, notThreeUndecided, subnormals, error, logGammaError };
}

/** The claims that the findings break. Both bounds are the header's, and below its step. */
const broken = (findings) =>
  Object.entries({
    contradictions: 0,
    notThreeUndecided: 0,
    subnormals: 0,
    error: 2.1e-4,
    logGammaError: 8.0e-5,
  }).flatMap(([claim, most]) => (findings[claim] <= most ? [] : claim));

describe('the logarithm screen', { timeout: 3_600_000 }, () => {
  test.concurrent.for(Object.keys(TARGETS))('keeps its claims on %s', async (name, context) => {
    if (name === 'avx512' && !hostHasAvx512()) context.skip('needs a processor with AVX-512');
    // QEMU's floating point is too slow for the long grid.
    const grid = atLength && name !== 'neon' ? gridOf(512, 64) : gridOf(64, 8);
    const findings = await findingsOf(context, name, grid);
    console.log(name, JSON.stringify(findings));
    context.expect(broken(findings)).toEqual([]);
  });

  test.concurrent.for([
    ['an edge with no margin', 'contradictions', 'after = p + 2', 'after = p + 1'],
    ['a missing end', 'notThreeUndecided', '(before > 1)', '(before > 0)'],
    ['a coarse bias', 'error', '(float)SAMPLER_KAPPA', '0.150866f'],
    ['a subnormal step', 'subnormals', 'y * y *', '(y * 0x1p-100f * 0x1p-30f + y) * y *'],
  ])('catches %s', async ([, claim, ...edit], context) => {
    const native = await variantOfNative({ 'kernels/vector/screen.c': edit });
    context
      .expect(broken(await findingsOf(context, 'sse2', gridOf(16, 2), native)))
      .toContain(claim);
  });
});
