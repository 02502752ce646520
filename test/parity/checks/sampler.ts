// Every expected value here comes from the independent model.
import {
  concat,
  doubles,
  range,
  seeded,
  seededIntegers,
  seededUnits,
  u32,
  u64s,
} from '../../support/bytes.ts';
import {
  biasOf,
  candidatesOf,
  leafOf,
  planesOf,
  QUEUE_LIMIT,
  Queue,
  RCDT,
  SIGMA_MAX,
  SIGMA_MIN,
  slicedCandidatesOf,
  threshold,
} from '../../support/sampler-model.ts';
import { request } from './check.ts';

const replyOf = (candidates) =>
  concat(...['z', 'bias', 'prefix'].map((field) => doubles(candidates.map((one) => one[field]))));

/** The probe's form of a seed, and the model's two queues. */
function samplerOf(label, version) {
  const seed = seeded(label, 48);
  return [concat(seed, [version]), range(2).map((which) => new Queue(seed, which, version))];
}

/** A check of each sampler. */
const forBothSamplers = (name, casesOf) => [
  { name, cases: casesOf(1) },
  { name: `${name}-2`, cases: casesOf(2) },
];

const wordIndex = (stream, i) => 8 * (i >> 1) + 2 * stream + (i & 1);

/** A random block, with the given 72-bit numbers planted in its candidates. */
function blockWith(label, uniforms) {
  const words = new Uint32Array(seeded(label, 800).buffer);
  const plant = (index, lane, value, mask) => {
    const at = wordIndex((index >> 1) & 3, 2 * lane + (index & 1));
    words[at] = (words[at] & ~mask) | (value & mask);
  };
  uniforms.forEach((uniform, index) => {
    const [row, high] = [index >> 3, Number(uniform >> 63n)];
    plant(index, row, Number(uniform & 0xffffffffn), -1);
    plant(index, 6 + row, Number((uniform >> 32n) & 0x7fffffffn), 0x7fffffff);
    plant(index, row < 5 ? 12 + row : 12, row < 5 ? high : high << 24, row < 5 ? 511 : 0xff000000);
    if (row === 5) plant(index, 13, high << 16, 1 << 24);
  });
  const candidates = candidatesOf((stream, i) => words[wordIndex(stream, i)]);
  return request(label, 'base_sampler', [new Uint8Array(words.buffer)], replyOf(candidates));
}

/** Each entry with each limb one below, at and one above its own, or at its extremes: every borrow. */
const edges = [0n, 2n ** 72n - 1n, ...RCDT].flatMap((entry) => {
  const near = (shift, bits) => {
    const limb = BigInt.asUintN(bits, entry >> shift);
    return [limb - 1n, limb, limb + 1n, 0n, -1n].map(
      (value) => BigInt.asUintN(bits, value) << shift,
    );
  };
  return near(0n, 32).flatMap((low) =>
    near(32n, 31).flatMap((middle) =>
      near(63n, 9)
        .slice(0, 4)
        .map((high) => low + middle + high),
    ),
  );
});

export const baseSampler = {
  name: 'base-sampler',
  cases: [
    ...range(8).map((i) => blockWith(`random ${i}`, [])),
    ...range(Math.ceil(edges.length / 48)).map((i) =>
      blockWith(`edges ${i}`, edges.slice(48 * i, 48 * i + 48)),
    ),
  ],
};

/** Random planes, with the given 72-bit numbers planted in their candidates. */
function batchWith(label, uniforms) {
  const words = new Uint32Array(seeded(label, 88 * 16).buffer);
  uniforms.forEach((uniform, index) => {
    for (const plane of range(72)) {
      const [at, bit] = [4 * plane + (index & 3), index >> 2];
      words[at] = (words[at] & ~(1 << bit)) | (Number((uniform >> BigInt(plane)) & 1n) << bit);
    }
  });
  const candidates = slicedCandidatesOf(range(88).map((i) => words.subarray(4 * i, 4 * i + 4)));
  return request(label, 'sliced_sampler', [new Uint8Array(words.buffer)], replyOf(candidates));
}

/** Each entry, and for each of its bits the two nearest numbers that first differ from it there. */
const bitEdges = RCDT.flatMap((entry) => [
  entry,
  ...range(72).flatMap((bit) => {
    const [other, below] = [entry ^ (1n << BigInt(bit)), (1n << BigInt(bit)) - 1n];
    return [other | below, other & ~below];
  }),
]);

export const slicedSampler = {
  name: 'base-sampler-2',
  cases: [
    ...range(4).map((i) => batchWith(`random ${i}`, [])),
    ...range(Math.ceil(bitEdges.length / 128)).map((i) =>
      batchWith(`edges ${i}`, bitEdges.slice(128 * i, 128 * i + 128)),
    ),
  ],
};

/** The expected words are OpenSSL's. The block number carries at 2^32 and wraps at 2^64. */
export const chacha = {
  name: 'chacha',
  cases: [0n, 2n ** 32n - 5n, 2n ** 64n - 9n, 0x0123456789abcdefn].flatMap((first) =>
    [1, 2, 5, 6].map((groups) => {
      const key = seeded(`chacha ${first}`, 48);
      const words = range(groups).flatMap((i) => planesOf(key, first + BigInt(4 * i)).flat());
      const args = [key, u64s([first]), groups];
      return request(`${groups} groups from ${first}`, 'chacha', args, concat(...words.map(u32)));
    }),
  ),
};

function queueCase(version, name, steps) {
  const [seed, queues] = samplerOf(name, version);
  const replies = steps.map((step) => {
    const queue = queues[step & 1];
    return step > 1 ? u64s([queue.tieBits()]) : doubles(Object.values(queue.at(queue.taken++)));
  });
  return request(name, 'queues', [seed, Uint8Array.from(steps)], concat(...replies));
}

export const streams = forBothSamplers('streams', (version) => [
  queueCase(
    version,
    'in turn',
    range(400).map((i) => i & 1),
  ),
  queueCase(version, 'one far ahead', [
    ...Array(400).fill(1),
    ...Array(450).fill(0),
    ...Array(100).fill(1),
  ]),
  queueCase(version, 'at random, with ties', seededIntegers('steps', 600, 0, 3)),
]);

const LEAVES = [1 / SIGMA_MIN[512], 1 / 1.5, 1 / SIGMA_MAX].map((lambda) => leafOf(lambda));
const FRACTIONS = [
  0,
  2 ** -53,
  2 ** -30,
  0.25,
  0.5,
  1 - 2 ** -53,
  1,
  ...seededUnits('fractions', 5),
];

export const exponential = {
  name: 'exponential',
  cases: LEAVES.flatMap((leaf, i) =>
    FRACTIONS.map((fraction) => {
      const zs = [...range(38, -18), 0, 1];
      const expected = zs.map((z) => threshold({ z, bias: biasOf(z) }, fraction, ...leaf));
      return request(
        `leaf ${i}, fraction ${fraction}`,
        'thresholds',
        [doubles(zs), doubles([fraction, ...leaf])],
        doubles(expected),
      );
    }),
  ),
};

/** `plant(candidate, index, which)` gives the prefix of one of a queue's first 48 candidates. */
function samplesCase(version, name, leaves, plant = undefined) {
  const [seed, queues] = samplerOf(name, version);
  const prefixes = queues.map((queue, which) =>
    range(plant ? 48 : 0).map((i) => {
      queue.at(i).prefix = plant(queue.at(i), i, which);
      return queue.at(i).prefix;
    }),
  );
  const samples = leaves.flatMap(([re, im, ...leaf]) => [
    queues[0].sample(re, ...leaf),
    queues[1].sample(im, ...leaf),
  ]);
  const positions = queues.flatMap(({ taken, ties }) => [u32(taken), u32(ties % 17 || 17)]);
  const expected = queues.some(({ taken }) => taken >= QUEUE_LIMIT)
    ? new Uint8Array()
    : concat(doubles(samples), ...positions);
  const raw = new Uint8Array(Float64Array.from(leaves.flat()).buffer);
  return request(name, 'samples', [seed, raw, ...prefixes.map(doubles)], expected);
}

const FIXED = [3.3, -7.9, ...LEAVES[1]];
const tying = (candidate, which) =>
  Math.floor(threshold(candidate, FIXED[which] - Math.floor(FIXED[which]), ...LEAVES[1]));

export const acceptance = forBothSamplers('ties', (version) => [
  ...range(12).map((lane) =>
    samplesCase(
      version,
      `a tie after ${lane} rejections`,
      Array(8).fill(FIXED),
      (candidate, i, which) =>
        i === lane ? tying(candidate, which) : i < lane ? 32767 : candidate.prefix,
    ),
  ),
  samplesCase(version, 'ties only', Array(40).fill(FIXED), (candidate, _, which) =>
    tying(candidate, which),
  ),
  samplesCase(version, 'ties behind an acceptance', Array(40).fill(FIXED), (candidate, i, which) =>
    i % 2 ? tying(candidate, which) : 0,
  ),
  ...range(4).map((round) =>
    samplesCase(version, `one off a tie ${round}`, Array(40).fill(FIXED), (candidate, i, which) =>
      Math.max(0, tying(candidate, which) + seededIntegers(`${round} ${i} ${which}`, 1, -1, 1)[0]),
    ),
  ),
  samplesCase(version, 'probability 1', Array(40).fill([0, 1, LEAVES[0][0], 1]), () => 32767),
]);

/** Prefixes on both sides of each edge of the screen, whose steps are 8 prefixes wide, and at the
 * two ends of their range. */
export const screen = {
  name: 'screen',
  cases: [
    ...range(24).map((round) =>
      samplesCase(
        1 + (round % 2),
        `near a tie ${round}`,
        Array(40).fill(FIXED),
        (one, i, which) => {
          const [offset] = seededIntegers(`near ${round} ${i} ${which}`, 1, -26, 26);
          return Math.min(Math.max(0, tying(one, which) + offset), 32767);
        },
      ),
    ),
    ...[0, 32767 - 47].flatMap((first) =>
      LEAVES.map((leaf, k) =>
        samplesCase(
          2,
          `from ${first}, leaf ${k}`,
          Array(40).fill([0, 1, ...leaf]),
          (_, i) => first + i,
        ),
      ),
    ),
  ],
};

function randomLeaves(label, count) {
  const units = seededUnits(label, 3 * count);
  return range(count).map((i) => [
    (units[3 * i] - 0.5) * 2000,
    (units[3 * i + 1] - 0.5) * 8,
    ...leafOf(1 / (SIGMA_MIN[512] + units[3 * i + 2] * (SIGMA_MAX - SIGMA_MIN[512]))),
  ]);
}

const AWKWARD_CENTRES = [
  0,
  -0,
  1,
  -1,
  2 ** -60,
  -(2 ** -60),
  5 - 2 ** -50,
  5 + 2 ** -50,
  -5 - 2 ** -50,
  0.5,
  -0.5,
  1.5,
  2 ** 29 + 0.5,
];

export const samplerZ = forBothSamplers('sampler-z', (version) => [
  ...range(3).map((i) => samplesCase(version, `random ${i}`, randomLeaves(`leaves ${i}`, 1024))),
  samplesCase(
    version,
    'awkward centres',
    range(4).flatMap(() =>
      LEAVES.flatMap((leaf) => AWKWARD_CENTRES.map((centre) => [centre, -centre, ...leaf])),
    ),
  ),
  samplesCase(
    version,
    'the cap ends a sampler that accepts nothing',
    Array(3).fill([0.5, 0.5, LEAVES[1][0], 2 ** -80]),
  ),
]);
