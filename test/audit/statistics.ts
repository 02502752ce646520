/** In standard deviations. A sound sampler passes it on all statistics at once with odds of a
 * hundred thousand to one, and the seeds are fixed, so a failure is never bad luck on the day. */
export const LIMIT = 6;

export const sum = (values) => values.reduce((a, b) => a + b, 0);

/** The discrete Gaussian's probabilities, for values that cover all but a negligible part of it. */
export function gaussian(values, centre, sigma) {
  const weights = values.map((z) => Math.exp(-((z - centre) ** 2) / (2 * sigma * sigma)));
  const total = sum(weights);
  return weights.map((weight) => weight / total);
}

/** Pearson's statistic as a normal score (Wilson and Hilferty). Rare cells are pooled, never dropped. */
export function chiSquaredScore(counts, probabilities) {
  const total = sum(counts);
  const cells = counts
    .map((count, i) => ({ count, expected: total * probabilities[i] }))
    .sort((a, b) => a.expected - b.expected);
  const pooled = [{ count: 0, expected: 0 }];
  for (const cell of cells) {
    const last = pooled.at(-1);
    if (last.expected >= 10) pooled.push(cell);
    else
      Object.assign(last, {
        count: last.count + cell.count,
        expected: last.expected + cell.expected,
      });
  }
  const freedom = pooled.length - 1;
  const statistic = sum(pooled.map(({ count, expected }) => (count - expected) ** 2 / expected));
  return (Math.cbrt(statistic / freedom) - 1 + 2 / (9 * freedom)) / Math.sqrt(2 / (9 * freedom));
}

const SCALE = 2 ** 160;
const fixed = (x) => BigInt(Math.round(x * SCALE));

/** exp(-x) for 0 <= x < 1, with 160 fractional bits. */
export function exactExpMinus(x) {
  let total = 0n;
  for (let k = 1n, term = fixed(1); term !== 0n; k++) {
    total += term;
    term = (-term * fixed(x)) / (k << 160n);
  }
  return total;
}

export const relativeError = (value, exact) =>
  Math.abs(Number(fixed(value) - exact) / Number(exact));
