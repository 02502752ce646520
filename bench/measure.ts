// Interleaved timing. It runs in Node and in browsers.

/** Runs a job `count` times, and gives the microseconds for all. */
export type Timer = (count: number) => number | Promise<number>;

export const timed =
  (job: () => unknown): Timer =>
  (count) => {
    const started = performance.now();
    for (let i = 0; i < count; i++) job();
    return (performance.now() - started) * 1000;
  };

export const timedAsync =
  (job: () => Promise<unknown>): Timer =>
  async (count) => {
    const started = performance.now();
    for (let i = 0; i < count; i++) await job();
    return (performance.now() - started) * 1000;
  };

/** Microseconds for one run, in each round. */
export type Samples = number[];

/** Each round gives every timer a turn, so that a slow spell of the machine hits all alike. */
export async function interleave(
  timers: Record<string, Timer>,
  rounds = 41,
  turnMicroseconds = 15_000,
): Promise<Record<string, Samples>> {
  const entries: { timer: Timer; count: number; name: string; samples: Samples }[] = [];
  for (const [name, timer] of Object.entries(timers)) {
    // Finding the count also warms the job up.
    let count = 1;
    for (let spent = 0; spent < 10 * turnMicroseconds; ) {
      const elapsed = Math.max(await timer(count), 100);
      spent += elapsed;
      count = Math.max(1, Math.min(4 * count, Math.round((count * turnMicroseconds) / elapsed)));
    }
    entries.push({ timer, count, name, samples: [] });
  }
  for (let round = 0; round < rounds; round++) {
    for (const { timer, count, samples } of entries) samples.push((await timer(count)) / count);
  }
  return Object.fromEntries(entries.map(({ name, samples }) => [name, samples]));
}

export const quantile = (values: number[], part: number): number =>
  [...values].sort((a, b) => a - b)[Math.round((values.length - 1) * part)];
export const median = (values: number[]): number => quantile(values, 0.5);
export const mean = (values: number[]): number => values.reduce((a, b) => a + b) / values.length;

/** Half the distance between the quartiles, against the median. */
export const spread = (values: Samples): string =>
  `±${Math.round((50 * (quantile(values, 0.75) - quantile(values, 0.25))) / median(values))}%`;

/** Our rate over the peer's: the median of the rounds' ratios. */
export const speedup = (ours: Samples, peer: Samples): number =>
  median(ours.map((time, round) => peer[round] / time));
