// Algorand's scheme in WebAssembly, beside npm's falcon-signatures.
import Peer from 'falcon-signatures';
import { falcon1024det } from 'falcon-simd/algorand';
import { typical } from './comparison.ts';
import { MESSAGE, valid } from './contenders.ts';
import { interleave, timed, timedAsync } from './measure.ts';
import { onOneCore } from './programs.ts';
import type { Table } from './report.ts';

export async function algorandSpeed(): Promise<Table[]> {
  const peer = new Peer();
  const { publicKey, secretKey } = falcon1024det.keygen();
  const signer = falcon1024det.signer(secretKey);
  const signature = signer.sign(MESSAGE);
  // One message would take one path every time, which the processor would learn.
  let count = 0;
  const fresh = (): Uint8Array =>
    new Uint8Array(Uint32Array.of(count++, ...MESSAGE.subarray(0, 14)).buffer);
  // The peer logs each call, which is no part of its work.
  const { log } = console;
  console.log = () => {};
  const results = await onOneCore([], async () => ({
    ...(await interleave({
      'sign-prepared': timed(() => signer.sign(fresh())),
      sign: timed(() => falcon1024det.sign(fresh(), secretKey)),
      'sign: peer': timedAsync(() => peer.sign(fresh(), secretKey)),
      verify: timed(() => valid(falcon1024det.verify(signature, MESSAGE, publicKey))),
      'verify: peer': timedAsync(async () =>
        valid(await peer.verify(MESSAGE, signature, publicKey)),
      ),
    })),
    ...(await interleave(
      {
        keygen: timed(() => falcon1024det.keygen()),
        'keygen: peer': timedAsync(() => peer.keypair()),
      },
      81,
      60_000,
    )),
  }));
  console.log = log;
  const time = (name: string): number => typical(name, results[name]);
  return [
    {
      title: 'Algorand: microseconds',
      columns: ['Job', 'falcon-simd', 'falcon-signatures', 'Ratio', 'Target'],
      rows: Object.entries({ 'sign-prepared': 20, sign: 15, verify: 4, keygen: 4 }).map(
        ([job, target]) => {
          const theirs = time(`${job.split('-')[0]}: peer`);
          return [job, time(job), theirs, theirs / time(job), target];
        },
      ),
    },
  ];
}
