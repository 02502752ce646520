import { describe, expect, test } from 'vitest';
import { compile } from '../../tools/compile.ts';
import { run } from '../../tools/process.ts';
import { variantOfNative } from '../../tools/variant.ts';
import { hostedTarget } from '../parity/target.ts';
import { WITHOUT_SELF_CHECK } from '../support/addons.ts';
import { asDoubles, concat, doubles, range, seeded, seededUnits } from '../support/bytes.ts';
import { needs } from '../support/needs.ts';
import { leafOf, RCDT, SIGMA_MAX, SIGMA_MIN } from '../support/sampler-model.ts';
import { atLength } from './length.ts';
import {
  chiSquaredScore,
  exactExpMinus,
  gaussian,
  LIMIT,
  relativeError,
  sum,
} from './statistics.ts';

const probe = (native = undefined) =>
  hostedTarget({
    name: 'audit',
    build: { compiler: ['clang-19', '-O2'], backends: ['avx2', 'sse2'], native },
  });

const VALUES = range(40, -19);
const DEVIATIONS = [SIGMA_MIN[512], 1.55, SIGMA_MAX];
const CENTRE_PAIRS = [
  [0, 2 ** -52],
  [1 - 2 ** -53, 0.5],
  [1e-6, 0.999999],
  [0.25, 0.7],
];
const grid = DEVIATIONS.flatMap((sigma) => CENTRE_PAIRS.map((centres) => ({ sigma, centres })));

/** For each point of the grid: how far each statistic is from its expectation, in deviations. */
async function scores(target, samples, version = 1) {
  const runs = Math.ceil(samples / grid.length / 2048);
  const requests = grid.map(({ sigma, centres }, i) => ({
    routine: 'histograms',
    args: [
      concat(seeded(`histogram ${i}`, 48), [version]),
      doubles([...centres, ...leafOf(1 / sigma)]),
      runs,
    ],
  }));
  return (await target.execute(requests)).map((reply, i) => {
    const [pair, reThenRe, imThenRe] = range(3).map((table) =>
      Array.from(new Uint32Array(reply.buffer, 6400 * table, 1600)),
    );
    const [re, im] = grid[i].centres.map((centre) => gaussian(VALUES, centre, grid[i].sigma));
    const product = (a, b) => a.flatMap((p) => b.map((q) => p * q));
    const marginal = (index) =>
      VALUES.map((_, bin) => sum(pair.filter((_, cell) => index(cell) === bin)));
    return {
      first: chiSquaredScore(
        marginal((cell) => Math.floor(cell / 40)),
        re,
      ),
      second: chiSquaredScore(
        marginal((cell) => cell % 40),
        im,
      ),
      withinLeaf: chiSquaredScore(pair, product(re, im)),
      sameQueue: chiSquaredScore(reThenRe, product(re, re)),
      acrossQueues: chiSquaredScore(imThenRe, product(im, re)),
    };
  });
}

const worst = (results, ...names) =>
  Math.max(...results.flatMap((result) => names.map((name) => result[name])));

describe('SamplerZ', () => {
  test.for([1, 2])(
    '%d has the exact distribution on 10^8 samples, and its samples are independent',
    async (version, context) => {
      needs(context, 'clang-19');
      const results = await scores(probe(), atLength ? 1e9 : 1e8, version);
      expect(worst(results, ...Object.keys(results[0]))).toBeLessThan(LIMIT);
    },
  );

  const FAULTS = {
    'a bias that is 0.5% off': [
      { 'kernels/exponential.h': ['0x1.34f8bc183bbc2p-3', '0x1.36f8bc183bbc2p-3'] },
      'first',
    ],
    'a tail that is cut short': [
      {
        'kernels/rcdt.h': [
          'RCDT_ENTRY(0x00, 0x01A1FFDC65AD63DA)',
          'RCDT_ENTRY(0x00, 0x001F80D88A7B6429)',
        ],
      },
      'second',
    ],
    'two queues on one stream': [
      { 'kernels/queue.c': ['which | stream << 8', '(which & 0) | stream << 8'] },
      'withinLeaf',
    ],
    'two queues on one ChaCha20 stream': [
      { 'kernels/queue.c': ['(uint64_t)which << 32', '0'] },
      'withinLeaf',
      2,
    ],
    'a candidate that is used twice': [
      {
        'kernels/vector/acceptance.h': [
          '  return (base - 1) +',
          '  queue->next -= queue->produced % 5 == 0;\n  return (base - 1) +',
        ],
      },
      'sameQueue',
    ],
  };
  test.for(Object.entries(FAULTS))(
    'fails with %s',
    async ([, [edits, statistic, version]], context) => {
      needs(context, 'clang-19');
      expect(
        worst(await scores(probe(await variantOfNative(edits)), 1e8, version), statistic),
      ).toBeGreaterThan(LIMIT);
    },
  );
});

/** The acceptance probabilities of z = -18 to 19. */
async function acceptance(target, fraction, leaf) {
  const zs = [...range(38, -18), 0, 0];
  const [fast, reference] = await target.execute([
    {
      routine: 'thresholds',
      args: [doubles(zs), doubles([fraction, ...leaf])],
    },
    { routine: 'reference_probabilities', args: [doubles([fraction, ...leaf])] },
  ]);
  return {
    fast: asDoubles(fast)
      .slice(0, 38)
      .map((threshold) => threshold / 2 ** 15),
    reference: Array.from(new BigUint64Array(reference.buffer), (p) => Number(p) / 2 ** 64),
  };
}

describe('the acceptance test', () => {
  const points = grid.flatMap(({ sigma, centres }) => centres.map((centre) => ({ sigma, centre })));

  test("agrees with the specification's sampler to rounding error", async (context) => {
    needs(context, 'clang-19');
    for (const { sigma, centre } of points) {
      const { fast, reference } = await acceptance(probe(), centre, leafOf(1 / sigma));
      for (const [i, p] of fast.entries())
        expect(Math.abs(p - reference[i])).toBeLessThan(2 ** -46 * p + 2 ** -63);
    }
  });

  // Sampling reaches 5 deviations. This reaches the rest, from the table and the real thresholds.
  test('gives the exact probabilities far into the tails', async (context) => {
    needs(context, 'clang-19');
    const table = [2n ** 72n, ...RCDT, 0n];
    for (const { sigma, centre } of points) {
      const { fast } = await acceptance(probe(), centre, leafOf(1 / sigma));
      const weights = range(38, -18).map((z, i) => {
        const y = z > 0 ? z - 1 : -z;
        return (
          (Number(table[y] - table[y + 1]) * Math.floor(Math.min(fast[i], 1) * 2 ** 64)) / 2 ** 136
        );
      });
      const exact = gaussian(range(38, -18), centre, sigma);
      for (const [i, p] of exact.entries())
        expect(Math.abs(weights[i] / sum(weights) - p)).toBeLessThan(2 ** -43 * p + 2 ** -63);
    }
  });

  async function worstExponentialError(target, count) {
    const points = [
      0,
      Math.LN2 * (1 - 2 ** -52),
      ...range(count / 2 - 2).map((i) => (2 * i * Math.LN2) / count),
      ...seededUnits('exp', count / 2).map((unit) => unit * Math.LN2),
    ];
    const runs = range(count / 4000).map((i) => points.slice(4000 * i, 4000 * (i + 1)));
    const requests = runs.map((xs) => ({ routine: 'exponentials', args: [doubles(xs)] }));
    const values = (await target.execute(requests)).flatMap(asDoubles);
    return Math.log2(
      points.reduce((most, x, i) => Math.max(most, relativeError(values[i], exactExpMinus(x))), 0),
    );
  }

  test('has an exponential within 2^-47 of the true one', async (context) => {
    needs(context, 'clang-19');
    const error = await worstExponentialError(probe(), atLength ? 1e6 : 4e4);
    console.log(`worst relative error of the exponential: 2^${error.toFixed(2)}`);
    expect(error).toBeLessThan(-47);
  });

  test('would notice a wrong coefficient', async (context) => {
    needs(context, 'clang-19');
    const native = await variantOfNative({
      'kernels/exponential.h': ['0x1.55555555581ffp-3', '0x1.5555555559fffp-3'],
    });
    expect(await worstExponentialError(probe(native), 4000)).toBeGreaterThan(-47);
  });
});

describe('signatures, along the Gram-Schmidt directions of the secret basis', () => {
  async function lean(degree, count, native = undefined, version = 1) {
    const build = {
      compiler: ['clang-19', '-O2'],
      backends: ['avx2'],
      backendSources: ['test/audit/programs/lean.c'],
      libraries: ['-lm'],
      native,
    };
    const [gap, ...lines] = (
      await run([await compile(build), String(degree), String(count), String(version)])
    )
      .toString()
      .trim()
      .split('\n');
    const moments = lines.map((line) => line.split(' ').map(Number));
    expect([Number(gap) < 1e-6, moments.length]).toEqual([true, 2 * degree]);
    // The greatest single score finds a lean in one direction, and the sum of squares a small one in many.
    const score = (each) =>
      Math.max(
        ...each.map(Math.abs),
        (sum(each.map((x) => x * x)) - each.length) / Math.sqrt(2 * each.length),
      );
    return {
      mean: score(moments.map(([total]) => total / Math.sqrt(count))),
      variance: score(moments.map(([, squares]) => (squares - count) / Math.sqrt(2 * count))),
    };
  }

  test.concurrent.for([
    ...[1, 2].flatMap((version) => [
      [512, atLength ? 1e6 : 5e4, version],
      [1024, atLength ? 2e5 : 1e4, version],
    ]),
  ])(
    'do not lean: Falcon-%d, %d signatures, sampler %d',
    async ([degree, count, version], context) => {
      needs(context, 'clang-19');
      const { mean, variance } = await lean(degree, count, undefined, version);
      context.expect(Math.max(mean, variance)).toBeLessThan(LIMIT);
    },
  );

  const FAULTS = {
    variance: {
      ...WITHOUT_SELF_CHECK,
      'scheme/sign/floating.h': ['fp_half(fp_mul(lambda, lambda))', 'fp_mul(lambda, 0.3)'],
    },
    mean: {
      'scheme/sign/ffsampling.h': [
        '  const cplx sample =',
        '  if (leaf == 77) centre.re += 0.2;\n  const cplx sample =',
      ],
    },
  };
  test.for(Object.entries(FAULTS))('would show a lean in %s', async ([moment, edits], context) => {
    needs(context, 'clang-19');
    expect((await lean(512, 1e4, await variantOfNative(edits)))[moment]).toBeGreaterThan(LIMIT);
  });
});
