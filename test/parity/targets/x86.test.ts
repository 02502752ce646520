// What the x86 rows and instruction counts rest on, and the choices that QEMU cannot stage.
import { describe, expect, test } from 'vitest';
import { inBochs, onHaswell } from '../../../bench/counts/x86.ts';
import { doubles, i16s, seeded, seededIntegers, seededUnits } from '../../support/bytes.ts';
import { needs } from '../../support/needs.ts';
import { hostedTarget } from '../target.ts';
import { BOCHS_NEEDS, bochsProbe, runInBochs, SKYLAKE_X } from './bochs.ts';
import { libraryFrom, qemuX86 } from './x86.ts';

const library = libraryFrom('avx512');
const HASWELL = { ...SKYLAKE_X, model: 'corei7_haswell_4770' };

/** One call of each kind of vector kernel. A size of 0 makes every input zero. */
function kernelRequests(label, size = 1) {
  const bytes = (count) => seeded(label, count).map((byte) => byte * size);
  const slots = (n) => doubles(seededUnits(label, n).map((unit) => (unit - 0.5) * size));
  const residues = i16s(seededIntegers(label, 512, -6144 * size, 6144 * size));
  return [
    { routine: 'keccak', args: [bytes(200)] },
    { routine: 'keccak_x4', args: [bytes(800)] },
    { routine: 'base_sampler', args: [bytes(800)] },
    ...['forward', 'inverse', 'multiply', 'dot', 'ldl', 'adjust', 'split', 'merge'].flatMap(
      (name) =>
        [8, 16, 512].map((n) => ({ routine: `fft_${name}`, args: Array(4).fill(slots(n)) })),
    ),
    ...['forward', 'inverse', 'multiply'].map((name) => ({
      routine: `ntt_${name}`,
      args: [residues, residues],
    })),
  ];
}

const NAME_AND_KERNELS = [{ routine: 'backend', args: [] }, ...kernelRequests('dispatch')];
const nameIn = ([name]) => Buffer.from(name).toString();
const backendInBochs = async (build, machine) =>
  nameIn((await runInBochs(bochsProbe(build), machine, NAME_AND_KERNELS)).replies);

describe('the x86 dispatcher', () => {
  test.for([
    ['avx512', 'Skylake-X', SKYLAKE_X],
    ['avx2', 'Haswell', HASWELL],
    ['avx2', 'Skylake-X without the ZMM state', { ...SKYLAKE_X, xcr0: 0x07 }],
    ['sse2', 'Skylake-X without the YMM state', { ...SKYLAKE_X, xcr0: 0x03 }],
  ])('picks %s on %s', async ([backend, , machine], context) => {
    needs(context, ...BOCHS_NEEDS);
    expect(await backendInBochs(library, machine)).toBe(backend);
  });

  test('picks sse2 where AVX2 comes without BMI2', async (context) => {
    const target = hostedTarget({ name: '', build: library, emulator: qemuX86('Haswell,-bmi2') });
    needs(context, ...target.needs);
    expect(nameIn(await target.execute(NAME_AND_KERNELS))).toBe('sse2');
  });
});

describe('Bochs', () => {
  test('runs a build of avx512 alone on Skylake-X, and kills it on Haswell', async (context) => {
    needs(context, ...BOCHS_NEEDS);
    const forced = { ...library, backends: ['avx512'] };
    expect(await backendInBochs(forced, SKYLAKE_X)).toBe('avx512');
    await expect(backendInBochs(forced, HASWELL)).rejects.toThrow('exception with no resolution');
  });

  test('counts the instructions that QEMU counts', async (context) => {
    needs(context, ...BOCHS_NEEDS, 'qemu-x86_64');
    const requests = kernelRequests('counted');
    const counts = await inBochs(libraryFrom('avx2'))(requests);
    expect(counts).toHaveLength(requests.length);
    expect(counts).toEqual(await onHaswell(libraryFrom('avx2'))(requests));
  });

  // Valgrind cannot run AVX-512. This sees a branch on data, but not an address.
  test('counts as many instructions in each avx512 kernel for any data', async (context) => {
    needs(context, ...BOCHS_NEEDS);
    const runs = [kernelRequests('zeros', 0), kernelRequests('one'), kernelRequests('another')];
    const counts = await inBochs(library)(runs.flat());
    const first = counts.slice(0, runs[0].length);
    expect(first).toHaveLength(runs[0].length);
    expect(counts).toEqual(runs.flatMap(() => first));
  });
});
