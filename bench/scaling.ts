// How cost grows with the message and with the number of live signers.
import { falcon512 } from 'falcon-simd';
import { MESSAGE } from './contenders.ts';
import { interleave, median, timed } from './measure.ts';
import type { Table } from './report.ts';

const { publicKey, secretKey } = falcon512.keygen();
const signer = falcon512.signer(secretKey);

async function longStream(): Promise<Table> {
  const [size, chunk] = [3e9, new Uint8Array(1e6).fill(1)];
  const before = process.memoryUsage.rss();
  let peak = before;
  async function* source(): AsyncGenerator<Uint8Array> {
    for (let sent = 0; sent < size; sent += chunk.length) {
      yield chunk;
      peak = Math.max(peak, process.memoryUsage.rss());
    }
  }
  const started = performance.now();
  if (
    !(await falcon512.verifier(publicKey).verifyStream(await signer.signStream(source()), source()))
  )
    throw new Error('the stream did not verify');
  return {
    title: 'A 3 GB stream, signed and then verified',
    columns: ['Stream', 'MB a second', 'Memory growth, MiB', 'Limit'],
    rows: [
      [
        '1 MB chunks',
        (2 * size) / 1000 / (performance.now() - started),
        (peak - before) / 2 ** 20,
        64,
      ],
    ],
  };
}

async function messageLengths(): Promise<Table> {
  const sizes = [1, 10, 100];
  const messages = sizes.map((megabytes) => new Uint8Array(megabytes * 1e6).fill(1));
  const results = await interleave(
    Object.fromEntries(sizes.map((size, i) => [size, timed(() => signer.sign(messages[i]))])),
    9,
    100_000,
  );
  return {
    title: 'Signing, by message length',
    columns: ['Message', 'Microseconds for each MB'],
    rows: sizes.map((size) => [`${size} MB`, median(results[size]) / size]),
  };
}

/** The signers take turns, so with many, each key comes from main memory. */
async function liveSigners(): Promise<Table> {
  const counts = [1, 100, 1000, 10_000];
  const signers = Array.from({ length: Math.max(...counts) }, () => falcon512.signer(secretKey));
  let turn = 0;
  const results = await interleave(
    Object.fromEntries(
      counts.map((count) => [count, timed(() => signers[turn++ % count].sign(MESSAGE))]),
    ),
  );
  return {
    title: 'Signing, by the number of signers in use',
    columns: ['Signers', 'Microseconds'],
    rows: counts.map((count) => [count.toLocaleString('en-US'), median(results[count])]),
  };
}

export const scaling = async (): Promise<Table[]> => [
  await longStream(),
  await messageLengths(),
  await liveSigners(),
];
