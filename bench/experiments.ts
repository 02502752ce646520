// The vectorized-Falcon paper's experiments, on our code with sampler 1, which has its techniques.
import { randomFillSync } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { compile } from '../tools/compile.ts';
import { type Conversation, converse, run } from '../tools/process.ts';
import { readBackend } from '../tools/sources.ts';
import { variantOfNative } from '../tools/variant.ts';
import { wasmBuild } from '../wasm/build.ts';
import { interleave, median, speedup, type Timer } from './measure.ts';
import { buildOurs, JOBS, type Job, onOneCore, ourTimer } from './programs.ts';
import type { Table } from './report.ts';

/** Each technique is switched off by mapping its kernels as the portable backend does. */
const TECHNIQUES = {
  'Batched BaseSampler': ['base_sampler'],
  'The screen': ['screen', 'acceptance'],
  'Multi-way Keccak': ['keccak_x4'],
};
const PLATFORMS = { AVX2: 'avx2', SIMD128: 'simd128' };

/** Keccak's share of one Falcon-512 signature: blocks for about 1,780 candidates and the last,
 * partly used ones; then seeding and hash-to-point. */
const FOUR_WAY_PERMUTATIONS = 38;
const SINGLE_PERMUTATIONS = 12;

const conversations: Conversation[] = [];

async function wasmTimers(native?: string): Promise<(job: Job) => Timer> {
  const build = wasmBuild(
    'simd128',
    [],
    ['--export=bench_run', '--export=bench_select', '--import-undefined'],
  );
  const module = readFileSync(
    await compile({ ...build, native, backendSources: ['bench/native/jobs.c'] }),
  );
  const env = {
    bench_random: (address: number, size: number): unknown =>
      randomFillSync(new Uint8Array(memory.buffer, address, size)),
  };
  const { instance } = await WebAssembly.instantiate(module, { env });
  const memory = instance.exports.memory as WebAssembly.Memory;
  const calls = instance.exports as Record<string, (a: number, b: number) => number>;
  return (job) => (count) => {
    calls.bench_select(0, 512);
    const started = performance.now();
    if (calls.bench_run(JOBS.indexOf(job), count)) throw new Error(`${job} failed`);
    return (performance.now() - started) * 1000;
  };
}

function withPortable(backend: string, kernels: string[]): Promise<string> {
  const [changed, portable] = [readBackend(backend), readBackend('portable')];
  for (const kernel of kernels) changed.kernels[kernel] = portable.kernels[kernel];
  return variantOfNative({ [`backends/${backend}/backend.json`]: JSON.stringify(changed) });
}

async function timersOf(backend: string, kernels?: string[]): Promise<(job: Job) => Timer> {
  const native = kernels && (await withPortable(backend, kernels));
  if (backend === 'simd128') return wasmTimers(native);
  const program = converse([await buildOurs(native)]);
  conversations.push(program);
  return (job) => ourTimer(program, job, 512);
}

const PARTS: [string, RegExp][] = [
  ['BaseSampler', /base_sample|refill/],
  ['Keccak', /keccak|shake/],
  ["The screen's logarithms", /screen_prepare/],
  [
    'Acceptance, with the three lowest tree levels',
    /sample_size8|screen_further|accepts_next|scaled_exponential/,
  ],
  ['FFT family', /fft_|sample_node/],
  ['NTT', /ntt_|transform_times/],
  ['The rest', /./],
];

/** Samples the program counter while Falcon-1024 signs, as in the paper's Table 3. */
async function profile(): Promise<Table> {
  const path = await buildOurs();
  const symbols = [
    ...(await run(['nm', '-n', path])).toString().matchAll(/^(\w+) [tTB] (.*)/gm),
  ].map(([, address, name]) => ({ start: Number.parseInt(address, 16), name }));
  const program = converse([path]);
  const columns: number[][] = [];
  for (const job of ['sign-prepared', 'sign'] as const) {
    const addresses = (await program.ask(`0 1024 ${JOBS.indexOf(job)} 30000 1`))
      .split(' ')
      .slice(1)
      .map(Number);
    const parts = addresses.map((address) => {
      const name = symbols.findLast(({ start }) => start <= address)?.name ?? '?';
      return PARTS.findIndex(([, pattern]) => pattern.test(name));
    });
    columns.push(
      PARTS.map((_, i) => (100 * parts.filter((part) => part === i).length) / parts.length),
    );
  }
  program.end();
  return {
    title: 'Where signing time goes: Falcon-1024, AVX2, percent',
    columns: ['Part', 'Prepared', 'One-shot'],
    rows: PARTS.map(([name], i) => [name, columns[0][i], columns[1][i]]),
  };
}

export async function experiments(): Promise<Table[]> {
  const sampler: Table = {
    title: 'BaseSampler: nanoseconds for each sample',
    columns: ['Version', 'Portable', 'Vector', 'Gain'],
    rows: [],
  };
  const gains: Table = {
    title: 'The gain of each technique: Falcon-512 signing with it, over signing without',
    columns: ['Technique', ...Object.keys(PLATFORMS)],
    rows: [...Object.keys(TECHNIQUES), 'Prepared tree'].map((name) => [name]),
  };
  const floor: Table = {
    title: 'Distance from the floor: Falcon-512, prepared key',
    columns: ['Platform', 'Signing, µs', 'Keccak alone, µs', 'Ratio'],
    rows: [],
  };
  for (const [platform, backend] of Object.entries(PLATFORMS)) {
    const full = await timersOf(backend);
    const timers: Record<string, Timer> = Object.fromEntries(
      JOBS.filter((job) => /^(sign|keccak|base)/.test(job)).map((job) => [job, full(job)]),
    );
    for (const [technique, kernels] of Object.entries(TECHNIQUES)) {
      const without = await timersOf(backend, kernels);
      timers[technique] = without('sign-prepared');
      if (kernels.includes('base_sampler'))
        timers['portable base-sampler'] = without('base-sampler');
      if (kernels.includes('keccak_x4')) timers['portable keccak-x4'] = without('keccak-x4');
    }
    const results = await onOneCore(conversations, () => interleave(timers, 61, 8000));
    const time = (name: string): number => median(results[name]);
    for (const [i, name] of [...Object.keys(TECHNIQUES), 'sign'].entries())
      gains.rows[i].push(speedup(results['sign-prepared'], results[name]));
    const perSample = (name: string, portable: number, vector: number): (string | number)[] => [
      `${platform}, ${name}`,
      (1000 * portable) / 48,
      (1000 * vector) / 48,
      portable / vector,
    ];
    sampler.rows.push(
      perSample('core', time('portable base-sampler'), time('base-sampler')),
      perSample(
        'with its random source',
        time('portable base-sampler') + time('portable keccak-x4'),
        time('base-sampler-source'),
      ),
    );
    const keccak = FOUR_WAY_PERMUTATIONS * time('keccak-x4') + SINGLE_PERMUTATIONS * time('keccak');
    floor.rows.push([platform, time('sign-prepared'), keccak, time('sign-prepared') / keccak]);
  }
  for (const program of conversations) program.end();
  return [await profile(), sampler, gains, floor];
}
