// A timing test in the manner of dudect: times two classes of input in random order, and compares
// them with Welch's t, on all samples and on the faster parts. Beyond about 4.5, time depends on the class.
import { readFileSync } from 'node:fs';
import { leafOf, SIGMA_MAX, SIGMA_MIN } from '../test/support/sampler-model.ts';
import { compile } from '../tools/compile.ts';
import { wasmBuild } from '../wasm/build.ts';
import { mean, quantile } from './measure.ts';
import type { Table } from './report.ts';

const LEAVES = 256;
const MEASUREMENTS = 40_000;
const POOL = 16;

/** A centre and a deviation. */
type InputClass = () => [number, number];

const anyCentre = (): number => 400 * Math.random() - 200;
const anyDeviation = (): number => SIGMA_MIN[512] + Math.random() * (SIGMA_MAX - SIGMA_MIN[512]);

const PAIRS: Record<string, [InputClass, InputClass]> = {
  'Centre 0, and random centres': [() => [0, 1.5], () => [anyCentre(), 1.5]],
  'Centres just below an integer, and halfway': [() => [7 - 2 ** -40, 1.5], () => [-7.5, 1.5]],
  'Least and greatest deviation': [
    () => [anyCentre(), SIGMA_MIN[512]],
    () => [anyCentre(), SIGMA_MAX],
  ],
  'One fixed input, and all random': [() => [0.25, 1.7], () => [anyCentre(), anyDeviation()]],
};

type LeafMaker = (sigma: number) => number[];

const trueLeaf: LeafMaker = (sigma) => leafOf(1 / sigma);
/** A fixed gamma still gives the right distribution, but the rate of rejection then depends on the deviation. */
const leakingLeaf: LeafMaker = (sigma) => [trueLeaf(sigma)[0], 0.7];

function welch(a: number[], b: number[]): number {
  const varianceOfMean = (values: number[], centre = mean(values)): number =>
    mean(values.map((value) => (value - centre) ** 2)) / (values.length - 1);
  return Math.abs(mean(a) - mean(b)) / Math.sqrt(varianceOfMean(a) + varianceOfMean(b));
}

async function tester(
  backend: string,
  sampler: number,
  makeLeaf = trueLeaf,
): Promise<(classes: InputClass[]) => number> {
  const build = wasmBuild(backend, [], ['--export=timing_reset', '--export=timing_run']);
  const path = await compile({
    ...build,
    backendSources: ['bench/native/timing.c'],
  });
  const { exports } = (await WebAssembly.instantiate(readFileSync(path))).instance;
  const calls = exports as Record<string, (...args: number[]) => number>;
  const memory = new Float64Array((exports.memory as WebAssembly.Memory).buffer);
  let seed = 0;
  return (classes) => {
    const inputOf = (make: InputClass): Float64Array =>
      Float64Array.from(
        Array.from({ length: LEAVES }, make).flatMap(([centre, sigma]) => [
          centre,
          make()[0],
          ...makeLeaf(sigma),
        ]),
      );
    const inputs = classes.map((make) => Array.from({ length: POOL }, () => inputOf(make)));
    const times: number[][] = [[], []];
    for (let i = -2000; i < (backend === 'simd128' ? MEASUREMENTS : MEASUREMENTS / 4); i++) {
      const side = Math.round(Math.random());
      memory.set(inputs[side][i & (POOL - 1)], calls.timing_reset(seed++, sampler) / 8);
      const started = performance.now();
      calls.timing_run();
      const took = performance.now() - started;
      if (i >= 0) times[side].push(took);
    }
    const cutOffs = [0.5, 0.9, 1].map((part) => quantile(times.flat(), part));
    return Math.max(
      ...cutOffs.map((limit) =>
        welch(
          times[0].filter((time) => time <= limit),
          times[1].filter((time) => time <= limit),
        ),
      ),
    );
  };
}

export async function samplerTiming(): Promise<Table[]> {
  const testers = {
    'simd128, sampler 1': await tester('simd128', 1),
    'simd128, sampler 2': await tester('simd128', 2),
    scalar: await tester('portable', 2),
    integer: await tester('integer', 2),
    'With a planted leak of the deviation': await tester('simd128', 2, leakingLeaf),
  };
  return [
    {
      title: "The sampler's timing in Node: the greatest |t|",
      columns: ['Classes', ...Object.keys(testers)],
      rows: Object.entries(PAIRS).map(([name, classes]) => [
        name,
        ...Object.values(testers).map((test) => test(classes)),
      ]),
    },
  ];
}
