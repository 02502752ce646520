import { falcon512 } from 'falcon-simd';
import { createPool } from 'falcon-simd/pool';
import { MESSAGE } from './contenders.ts';
import { interleave, median, speedup, spread, type Timer } from './measure.ts';
import type { Table } from './report.ts';

const IN_FLIGHT = 256;

export async function poolScaling(): Promise<Table[]> {
  const { secretKey } = falcon512.keygen();
  const pools = [1, 2].map((size) => createPool({ size }));
  const timers: Record<string, Timer> = {};
  for (const pool of pools) {
    const signer = await pool.signer(falcon512, secretKey);
    timers[pool.size] = async (count) => {
      const started = performance.now();
      let left = count;
      const caller = async (): Promise<void> => {
        while (left-- > 0) await signer.sign(MESSAGE);
      };
      await Promise.all(Array.from({ length: IN_FLIGHT }, caller));
      return (performance.now() - started) * 1000;
    };
  }
  const results = await interleave(timers, 31, 300_000);
  await Promise.all(pools.map((pool) => pool.close()));
  return [
    {
      title: `The pool: Falcon-512 signing, ${IN_FLIGHT} calls in flight`,
      columns: ['Workers', 'Signatures a second', 'Spread', 'Over one worker', 'Target'],
      rows: ['1', '2'].map((size) => [
        size,
        1e6 / median(results[size]),
        spread(results[size]),
        speedup(results[size], results[1]),
        size === '2' ? 1.7 : '',
      ]),
    },
  ];
}
