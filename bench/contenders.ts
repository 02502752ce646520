// Our package and its JavaScript peers, by job. It runs in Node and in browsers.
import { falcon512 as noble512, falcon1024 as noble1024 } from '@noble/post-quantum/falcon.js';
import { createFalcon512, createFalcon1024 } from '@oqs/liboqs-js/sig';
import { falcon512, falcon1024 } from 'falcon-simd';
import { type Timer, timed } from './measure.ts';

export type Degree = 512 | 1024;
export const DEGREES: Degree[] = [512, 1024];
export const MESSAGE = new Uint8Array(59).fill(7);

/** By "job: contender". */
export type Timers = Record<string, Timer>;

export const valid = (verdict: boolean): void => {
  if (!verdict) throw new Error('a good signature did not verify');
};

/** With the engine that is in use. */
export function ourTimers(degree: Degree, name: string): Timers {
  const scheme = degree === 512 ? falcon512 : falcon1024;
  const { publicKey, secretKey } = scheme.keygen();
  const [signer, verifier] = [scheme.signer(secretKey), scheme.verifier(publicKey)];
  const signature = signer.sign(MESSAGE);
  return {
    [`sign-prepared: ${name}`]: timed(() => signer.sign(MESSAGE)),
    [`sign: ${name}`]: timed(() => scheme.sign(MESSAGE, secretKey)),
    [`verify-prepared: ${name}`]: timed(() => valid(verifier.verify(signature, MESSAGE))),
    [`verify: ${name}`]: timed(() => valid(scheme.verify(signature, MESSAGE, publicKey))),
    [`keygen: ${name}`]: timed(() => scheme.keygen()),
  };
}

export async function peerTimers(degree: Degree): Promise<Timers> {
  const noble = degree === 512 ? noble512 : noble1024;
  const liboqs = await (degree === 512 ? createFalcon512() : createFalcon1024());
  const { publicKey, secretKey } = liboqs.generateKeyPair();
  const signature = liboqs.sign(MESSAGE, secretKey);
  return {
    'sign: noble': timed(() => noble.sign(MESSAGE, secretKey)),
    'verify: noble': timed(() => valid(noble.verify(signature, MESSAGE, publicKey))),
    'sign: liboqs-js': timed(() => liboqs.sign(MESSAGE, secretKey)),
    'verify: liboqs-js': timed(() => valid(liboqs.verify(MESSAGE, signature, publicKey))),
    'keygen: liboqs-js': timed(() => liboqs.generateKeyPair()),
  };
}
