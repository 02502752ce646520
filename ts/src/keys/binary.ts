// Tells a raw key from DER.
import { inspect } from '../core/scheme/inspect.js';
import { unsupported } from './algorithms.js';
import { readDer } from './asn1.js';
import { isSequence, malformed, SEQUENCE } from './der.js';
import { type FalconKey, rawKeyOf } from './key.js';

export function readBinary(bytes: Uint8Array): FalconKey {
  // A headerless key can start like DER, so its length decides; but DER can have a key's length.
  let refusal: unknown;
  try {
    const key = rawKeyOf(bytes);
    if (key) return key;
  } catch (error) {
    refusal = error;
  }
  if (isSequence(bytes) || (bytes[0] === SEQUENCE && !refusal)) return readDer(bytes);
  const found = inspect(bytes);
  if (found.kind === 'signature' || found.kind === 'signed-message')
    throw unsupported(`a Falcon-${found.degree} ${found.kind}`);
  if (found.kind !== 'unknown')
    throw unsupported("a key of the FN-DSA draft, for 'falcon-simd/fn-dsa-2026-07'");
  const seed = [32, 48, 64].includes(bytes.length) ? '; if it is a seed, pass it to keygen' : '';
  throw (
    refusal ?? malformed(`it is not DER, and no raw Falcon key has ${bytes.length} bytes${seed}`)
  );
}
