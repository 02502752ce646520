// Instruction counts under emulators, beside Tables 4, 5 and 6 of the vectorized-Falcon paper.
import { parityKeys, signCase } from '../test/parity/checks/signing.ts';
import { type Request, SAMPLER_2 } from '../test/parity/protocol.ts';
import { oracle } from '../test/parity/targets/portable.ts';
import { doubles, range, seeded, seededUnits } from '../test/support/bytes.ts';
import { armConfigurations } from './counts/arm.ts';
import type { Counter } from './counts/counter.ts';
import { riscvConfigurations } from './counts/riscv.ts';
import { x86Configurations } from './counts/x86.ts';
import type { Table } from './report.ts';

const DEGREES = [512, 1024];
const SIGNATURES = 4;
const BLOCK_CANDIDATES = 48;

interface Counts {
  baseSampler: number;
  fft: number[];
  inverseFft: number[];
  /** By degree: preparing the key, signing with each sampler, and verifying from the encoded key. */
  calls: { prepare: number; sign: number; sign2: number; verify: number }[];
}

async function callRequests(): Promise<Request[][]> {
  const keys = (await parityKeys(oracle)).filter(({ kind }) => kind === 'compressed');
  return Promise.all(
    keys.map(async (key) => {
      const signs: Request[] = [0, SAMPLER_2].flatMap((flags) =>
        range(SIGNATURES).map((i) => {
          const { routine, args } = signCase(key, `counted ${i}`);
          // No context and no prehash come before the flags.
          return { routine, args: [...args, new Uint8Array(), 0, flags] };
        }),
      );
      const [reply] = await oracle.execute(signs.slice(0, 1));
      return [
        ...signs,
        {
          routine: 'verify',
          args: [key.scheme, key.publicKey, signs[0].args[2], reply.subarray(1)],
        },
      ];
    }),
  );
}

async function measure(count: Counter, calls: Request[][]): Promise<Counts> {
  const transforms = (routine: string): Request[] =>
    DEGREES.map((n) => ({ routine, args: [doubles(seededUnits('counted', n))] }));
  // The first call with a secret runs the self check, so one signature comes first and is dropped.
  const [, , ...counts] = await count([
    calls[0][0],
    { routine: 'base_sampler', args: [seeded('counted', 800)] },
    ...transforms('fft_forward'),
    ...transforms('fft_inverse'),
    ...calls.flat(),
  ]);
  const sum = (values: number[]): number => values.reduce((a, b) => a + b);
  /** Each signature gives two counts: preparing, then signing. */
  const takeSigning = (): number =>
    sum(counts.splice(0, 2 * SIGNATURES).filter((_, i) => i % 2)) / SIGNATURES;
  return {
    baseSampler: counts.splice(0, 1)[0] / BLOCK_CANDIDATES,
    fft: counts.splice(0, 2),
    inverseFft: counts.splice(0, 2),
    calls: DEGREES.map(() => ({
      prepare: counts[0],
      sign: takeSigning(),
      sign2: takeSigning(),
      verify: sum(counts.splice(0, 2)),
    })),
  };
}

/** `only` keeps the configurations whose names contain one of its words. */
export async function instructionCounts(only: string[] = []): Promise<Table[]> {
  const calls = await callRequests();
  const kernels: Table = {
    title: 'Kernels, in instructions',
    columns: ['Routine', 'Ours', 'Paper', 'Portable C'],
    rows: [],
  };
  const whole: Table = {
    title: 'Whole calls, in instructions, and the gain over portable C',
    columns: [
      'Configuration',
      'Degree',
      'One-shot, sampler 1',
      'Gain',
      "Paper's gain",
      'Prepared, sampler 1',
      'Prepared, sampler 2',
      'Verify',
      'Gain',
    ],
    rows: [],
  };
  for (const { name, paper, ...counters } of [
    ...x86Configurations,
    ...armConfigurations,
    ...riscvConfigurations,
  ]) {
    if (only.length > 0 && !only.some((word) => name.includes(word))) continue;
    const [ours, portable] = await Promise.all([
      measure(counters.ours, calls),
      measure(counters.portable, calls),
    ]);
    kernels.rows.push([
      `${name} BaseSampler, per sample`,
      ours.baseSampler,
      paper.baseSampler,
      portable.baseSampler,
    ]);
    for (const [i, degree] of DEGREES.entries()) {
      kernels.rows.push([
        `${name} FFT-${degree}`,
        ours.fft[i],
        paper.fft?.[i] ?? '',
        portable.fft[i],
      ]);
      kernels.rows.push([
        `${name} iFFT-${degree}`,
        ours.inverseFft[i],
        paper.inverseFft?.[i] ?? '',
        portable.inverseFft[i],
      ]);
      const [{ prepare, sign, sign2, verify }, plain] = [ours.calls[i], portable.calls[i]];
      const gain = (plain.prepare + plain.sign) / (prepare + sign);
      whole.rows.push([
        name,
        String(degree),
        prepare + sign,
        gain,
        paper.signingGain[i],
        sign,
        sign2,
        verify,
        plain.verify / verify,
      ]);
    }
  }
  return [kernels, whole];
}
