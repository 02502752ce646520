// verifyMany beside a loop of one-shot calls, and the pool's beside the main thread's.
import { falcon512, falcon1024 } from 'falcon-simd';
import { createPool } from 'falcon-simd/pool';
import { converse } from '../tools/process.ts';
import { type Results, ratiosTable, timesTable } from './comparison.ts';
import { DEGREES, MESSAGE, valid } from './contenders.ts';
import { interleave, timed, timedAsync } from './measure.ts';
import { buildOurs, onOneCore, ourTimer } from './programs.ts';
import type { Table } from './report.ts';

const [KEYS, LARGE] = [256, 100_000];

export async function batches(): Promise<Table[]> {
  const [program, pool] = [converse([await buildOurs()]), createPool({ size: 2 })];
  const byDegree: Results[] = [];
  for (const degree of DEGREES) {
    const scheme = degree === 512 ? falcon512 : falcon1024;
    const items = Array.from({ length: KEYS }, () => {
      const { publicKey, secretKey } = scheme.keygen();
      return { publicKey, message: MESSAGE, signature: scheme.sign(MESSAGE, secretKey) };
    });
    const large = Array.from({ length: LARGE }, (_, i) => items[i % KEYS]);
    const [loop, many] = [
      ourTimer(program, 'verify-loop', degree),
      ourTimer(program, 'verify-many', degree),
    ];
    // This makes its keys.
    await loop(1);
    const small = {
      '256, loop: simd128': timed(() =>
        valid(
          items.every(({ signature, message, publicKey }) =>
            scheme.verify(signature, message, publicKey),
          ),
        ),
      ),
      '256, verifyMany: simd128': timed(() => valid(scheme.verifyMany(items).every(Boolean))),
      '256, loop: AVX2': loop,
      '256, verifyMany: AVX2': many,
    };
    const spread = {
      '100,000: main thread': timed(() => valid(scheme.verifyMany(large).every(Boolean))),
      '100,000: two workers': timedAsync(async () =>
        valid((await pool.verifyMany(scheme, large)).every(Boolean)),
      ),
    };
    byDegree.push({
      ...(await interleave(spread, 9)),
      ...(await onOneCore([program], () => interleave(small))),
    });
  }
  program.end();
  await pool.close();
  return [
    ratiosTable('Batches', byDegree, [
      ['256, verifyMany: simd128', '256, loop: simd128', 1.3],
      ['256, verifyMany: AVX2', '256, loop: AVX2', 1.5],
      ['100,000: two workers', '100,000: main thread', 1.6],
    ]),
    timesTable('Batches', byDegree),
  ];
}
