// Uses every entry point that needs no worker, and gives bytes that must be the same everywhere.
import { engine, falcon512 } from 'falcon-simd';
import { falcon1024det } from 'falcon-simd/algorand';
import { falcon512buff } from 'falcon-simd/buff';
import { fndsa512 } from 'falcon-simd/fn-dsa-2026-07';
import { signJwt, verifyJwt } from 'falcon-simd/jws';
import { exportKey, importKey } from 'falcon-simd/keys';
import * as verifyOnly from 'falcon-simd/verify';

export const seed = new Uint8Array(32).fill(1);

export async function exercise() {
  const key = importKey(exportKey(falcon512.keygen(seed), 'pem'));
  const signer = falcon512.signer(key.secretKey);
  const streamed = await signer.signStream(new Blob([seed]));
  const { payload } = await verifyJwt(await signJwt({ sub: 'Zoë' }, signer), key);
  return {
    engine: engine(),
    subject: payload.sub,
    verdicts: [seed, seed.subarray(1)].map((message) =>
      verifyOnly.falcon512.verify(streamed, message, key.publicKey),
    ),
    sampler2: signer.sign(seed, { entropy: seed, sampler: 2 }).join(),
    algorand: falcon1024det.sign(seed, falcon1024det.keygen(seed).secretKey).join(),
    signatures: [falcon512, falcon512buff, fndsa512].map((scheme) =>
      scheme.sign(seed, scheme.keygen(seed).secretKey, { entropy: seed }).join(),
    ),
  };
}
