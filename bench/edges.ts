// What the TypeScript layer costs: in a call, in a long stream, and in refusing too large an input.
import { falcon512, inspect } from 'falcon-simd';
import simd128 from 'falcon-simd/engines/simd128';
import { signJwt, verifyJwt } from 'falcon-simd/jws';
import { importKey } from 'falcon-simd/keys';
import { createPool } from 'falcon-simd/pool';
import type { Core } from '../ts/src/core/engine/core.ts';
import { WINDOW } from '../ts/src/core/engine/layout.ts';
import { MESSAGE } from './contenders.ts';
import { interleave, median, quantile, speedup, timed, timedAsync } from './measure.ts';
import { onOneCore } from './programs.ts';
import type { Table } from './report.ts';

const keys = falcon512.keygen();
const signer = falcon512.signer(keys.secretKey);

/** native/engine/exports.h has this encoding. */
const SAMPLER_2 = 1 << 18;

/** Both use one instance of the module, in which the signer has left its key. */
async function callCost(): Promise<Table> {
  const { heap, io, calls } = (simd128 as unknown as { start(): Core }).start();
  signer.sign(MESSAGE);
  const counter = new Uint32Array(heap.buffer, heap.byteOffset + WINDOW, 1);
  let count = 0;
  function bare(): void {
    counter[0] = count++;
    calls.signStart(io, 48, SAMPLER_2);
    calls.update(io, MESSAGE.length);
    if (calls.signFinish(io) < 0) throw new Error('the bare calls did not sign');
  }
  const { whole, core } = await interleave(
    { whole: timed(() => signer.sign(MESSAGE)), core: timed(bare) },
    601,
    5000,
  );
  return {
    title: 'A prepared Falcon-512 signature: microseconds',
    columns: ['signer.sign', 'The module alone', 'The difference', 'Target'],
    rows: [[median(whole), median(core), median(whole.map((time, i) => time - core[i])), 3]],
  };
}

/** The longest time for which a timer was kept waiting. */
async function longestStall(work: () => Promise<unknown>): Promise<number> {
  let [last, longest] = [performance.now(), 0];
  const tick = (): void => {
    longest = Math.max(longest, performance.now() - last);
    last = performance.now();
  };
  const timer = setInterval(tick, 1);
  await work();
  tick();
  clearInterval(timer);
  return longest;
}

async function streams(): Promise<Table> {
  const data = new Uint8Array(50e6).fill(1);
  const sources = {
    'one chunk': async function* () {
      yield data;
    },
    'chunks of 64 KB': async function* () {
      for (let at = 0; at < data.length; at += 65536) yield data.subarray(at, at + 65536);
    },
  };
  const rows: Table['rows'] = [];
  for (const [name, source] of Object.entries(sources)) {
    const stream = (): Promise<unknown> => signer.signStream(source(), { onProgress() {} });
    const { streamed, whole } = await interleave(
      { streamed: timedAsync(stream), whole: timed(() => signer.sign(data)) },
      21,
    );
    rows.push([name, await longestStall(stream), 100 * (speedup(whole, streamed) - 1)]);
  }
  return {
    title: 'signStream of 50 MB',
    columns: ['Source', 'Longest stall, ms', 'Cost over sign, %'],
    rows,
  };
}

async function refusals(): Promise<Table> {
  const [text, bytes] = ['\u6f22'.repeat(10e6), new Uint8Array(60e6).fill(65)];
  const header = Buffer.from(
    JSON.stringify({ alg: 'FN-DSA-512', x: text.slice(0, 250_000) }),
  ).toString('base64url');
  const pool = createPool({ maxPendingBytes: 1e6 });
  const cases: Record<string, () => unknown> = {
    'signJwt, 30 MB of claims': () => signJwt({ text }, signer),
    'verifyJwt, a forged token of 1 MB': () => verifyJwt(`${header}.e30.${'A'.repeat(872)}`, keys),
    'verifyJwt, 10 million characters': () => verifyJwt(text, keys),
    'importKey, 60 MB': () => importKey(bytes),
    'inspect, 60 MB': () => {
      if (inspect(bytes).kind === 'unknown') throw new Error('refused');
    },
    'pool.sign, 60 MB': () => pool.sign(falcon512, bytes, keys.secretKey),
  };
  const rows: Table['rows'] = [];
  for (const [name, call] of Object.entries(cases)) {
    const times: number[] = [];
    for (let round = 0; round < 5; round++) {
      const started = performance.now();
      if (
        await (async () => call())().then(
          () => true,
          () => false,
        )
      )
        throw new Error(`not refused: ${name}`);
      times.push(performance.now() - started);
    }
    rows.push([name, quantile(times, 1), 50]);
  }
  await pool.close();
  return { title: 'Refusals', columns: ['Input', 'Slowest of five, ms', 'Target'], rows };
}

export const edges = (): Promise<Table[]> =>
  onOneCore([], async () => [await callCost(), await streams(), await refusals()]);
