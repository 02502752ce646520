// Algorand's deterministic Falcon-1024. Never let a key sign in a program whose bytes differ from
// Algorand's: two signatures on one message give the key away.
import { type Bytes, bytesOf } from './core/base/arguments.js';
import { FalconError } from './core/base/errors.js';
import { inCore } from './core/engine/core.js';
import { INVALID_SIGNATURE, SIGNATURE } from './core/engine/layout.js';
import { selection } from './core/engine/selection.js';
import { algorandSuite } from './core/scheme/framings.js';
import { succeed } from './core/scheme/hashing.js';
import { type SigningScheme, signingScheme } from './core/scheme/signing.js';
import { boundedSignature } from './core/scheme/verify-steps.js';

export { FalconError, type FalconErrorCode } from './core/base/errors.js';

/** Signing takes no options: the key and the message alone fix the signature. */
export interface DeterministicOptions {
  entropy?: never;
  sampler?: never;
}

export interface AlgorandVerifyOptions {
  /** Accounts take the compressed format, which is the default. State proofs hash the CT format. */
  format?: 'compressed' | 'ct';
}

export type FalconDeterministic = SigningScheme<DeterministicOptions, AlgorandVerifyOptions>;

/**
 * Signatures of about 1,232 bytes, equal to those of Algorand's own code. Keys are `falcon1024`'s.
 *
 * @example
 * const { publicKey, secretKey } = falcon1024det.keygen(seed);
 * falcon1024det.verify(falcon1024det.sign(message, secretKey), message, publicKey);
 */
export const falcon1024det: FalconDeterministic = /* @__PURE__ */ signingScheme(
  /* @__PURE__ */ algorandSuite(),
  selection,
);

/**
 * A compressed signature in the CT format, of 1,538 bytes. It verifies nothing.
 *
 * @example falcon1024det.verify(toConstantTime(signature), message, publicKey, { format: 'ct' });
 * @throws `FalconError`: `INVALID_SIGNATURE` for bytes that are not a well-formed compressed signature.
 */
export function toConstantTime(signature: Uint8Array): Bytes {
  const [bytes, core] = [boundedSignature(bytesOf(signature, 'signature')), selection.core()];
  return inCore(core, () => {
    core.heap.set(bytes, SIGNATURE);
    const size = core.calls.algorandToCt(core.io, bytes.length);
    if (size === INVALID_SIGNATURE)
      throw new FalconError(
        'INVALID_SIGNATURE',
        'signature is not a compressed falcon1024det signature, or has bytes left over',
      );
    return core.heap.slice(SIGNATURE, SIGNATURE + succeed(size));
  });
}

/** What algosdk's `addressWithSignersFromRawFalcon1024Signer` takes. */
export interface AlgorandSigner {
  falcon1024PublicKey: Bytes;
  falcon1024Signer(message: Uint8Array): Promise<Bytes>;
}

/**
 * Adapts a signer of `falcon1024det`, local or in a pool, for algosdk.
 *
 * @example algosdk.addressWithSignersFromRawFalcon1024Signer(algorandSigner(falcon1024det.signer(secretKey)));
 * @throws A `TypeError` for a signer of any other scheme.
 */
export function algorandSigner(signer: {
  readonly scheme: string;
  readonly publicKey: Bytes;
  sign(message: Uint8Array): Bytes | Promise<Bytes>;
}): AlgorandSigner {
  if (signer?.scheme !== falcon1024det.name || typeof signer.sign !== 'function')
    throw new TypeError(
      'signer must come from falcon1024det.signer, or from pool.signer with that scheme',
    );
  return {
    falcon1024PublicKey: signer.publicKey,
    falcon1024Signer: async (message) => signer.sign(message),
  };
}
