// Memory, code size and instruction counts of the Cortex-M4 backend.
import { icountPlugin, parseCounts } from '../../bench/counts/counter.ts';
import { type Build, compile } from '../../tools/compile.ts';
import { attempt, run } from '../../tools/process.ts';
import { bareLinker, boardBuild, emulate, M4_GCC } from './board.ts';

/** The most memory and the mean count, over the runs of one call. measure.c defines the fields. */
export interface Measurement {
  runs: number;
  objects: number;
  stack: number;
  notZero: number;
  instructions: number;
}

const [NAME_SIZE, REPORT_SIZE] = [28, 44];

export const measuredBuild = (degree: number, compiler = M4_GCC): Build =>
  boardBuild([...compiler, `-DFSIMD_MAX_DEGREE=${degree}`], 'cortex_m4', [
    'test/embedded/measure.c',
  ]);

export async function measureCalls(build: Build): Promise<Record<string, Measurement>> {
  const command = [...emulate(await compile(build)), '-plugin', await icountPlugin()];
  const { status, stdout, stderr } = await attempt(command);
  if (status !== 0) throw new Error(`the emulator ended with ${status}: ${stderr.slice(-500)}`);
  const calls: Record<string, Measurement> = {};
  for (const [i, count] of parseCounts(stderr).entries()) {
    const report = stdout.subarray(i * REPORT_SIZE);
    const name = report.toString('latin1', 0, report.indexOf(0));
    const [result, objects, stack, notZero] = [0, 4, 8, 12].map((at) =>
      report.readUInt32LE(NAME_SIZE + at),
    );
    if (result !== 0) throw new Error(`${name} failed with status ${result}`);
    const before = calls[name] ?? { runs: 0, stack: 0, notZero: 0, instructions: 0 };
    calls[name] = {
      runs: before.runs + 1,
      objects,
      stack: Math.max(before.stack, stack),
      notZero: Math.max(before.notZero, notZero),
      instructions: (before.instructions * before.runs + count) / (before.runs + 1),
    };
  }
  return calls;
}

/** Bytes of code and tables that these public functions bring in, with memcpy and memset. */
export async function codeSize(build: Build, functions: string[]): Promise<number> {
  const roots = functions.map((name) => `-Wl,--require-defined=fsimd_${name}`);
  const linker = [...bareLinker(build.compiler), '-Wl,-e,0', ...roots];
  const sizes = await run(['arm-none-eabi-size', await compile({ ...build, linker })]);
  return Number(sizes.toString().split('\n')[1].trim().split(/\s+/)[3]);
}

export const VERIFYING = [
  'verifier_init',
  'verify',
  'verify_start',
  'stream_update',
  'verify_finish',
];

export interface Figure {
  name: string;
  value: number;
  target: number;
  /** From Pornin's "Falcon on ARM Cortex-M4: an Update", in cycles where ours is in instructions. */
  paper: number;
}

/** The figures that have a target, for a build of Falcon-512. */
export async function headlineFigures(
  build: Build,
  calls: Record<string, Measurement>,
): Promise<Figure[]> {
  const memory = (...names: string[]): number =>
    Math.max(...names.map((name) => calls[name].objects + calls[name].stack));
  const rows: [string, number, number, number][] = [
    [
      'Signing memory',
      memory('sign', 'sign, streamed', 'sign, CT format', 'sign, sampler 2'),
      48_000,
      42_015,
    ],
    [
      'Verification memory',
      memory('verify', 'verify, streamed', 'verify, FN-DSA draft'),
      3_000,
      2_951,
    ],
    ['Verify-only code and tables', await codeSize(build, VERIFYING), 12_000, 11_840],
    ['Key generation memory', memory('keygen', 'keygen, FN-DSA draft'), 32_000, 14_271],
    ['Instructions to sign', calls.sign.instructions, 27_000_000, 22_008_433],
    ['Instructions to verify', calls.verify.instructions, 255_000, 255_306],
  ];
  return rows.map(([name, value, target, paper]) => ({ name, value, target, paper }));
}
