// This package, on the engine in use, as a peer.
import { FalconError } from '../core/base/errors.js';
import { selection } from '../core/engine/selection.js';
import { signingScheme } from '../core/scheme/signing.js';
import type { Suite } from '../core/scheme/suite.js';
import { suites } from '../core/scheme/suites.js';
import type { Operation, Peer } from './peer.js';

function perform(
  operation: Operation,
  name: string,
  [first, message, third, sampler]: Uint8Array[],
): Uint8Array[] | false {
  const scheme = signingScheme(suites.get(name) as Suite, selection);
  if (operation === 'verify') {
    const item = { publicKey: first, message, signature: third };
    // Four items reach the multi-way kernels, which one alone does not.
    const verdicts = scheme.verifyMany([item, item, item, item, item]);
    if (new Set(verdicts).size > 1) throw new Error('a batch and a single call disagree');
    return verdicts[0] && [];
  }
  if (operation === 'load') return [scheme.getPublicKey(first)];
  if (operation === 'keygen') return Object.values(scheme.keygen(first));
  return [
    scheme.sign(
      message,
      first,
      sampler?.length ? { entropy: third, sampler: sampler[0] as 1 | 2 } : undefined,
    ),
  ];
}

export const ownPeer: Peer = {
  supports: () => true,
  async ask(operation, scheme, fields) {
    try {
      const result = perform(operation, scheme, fields);
      return { word: result ? 'ok' : 'no', fields: result || [] };
    } catch (error) {
      if (error instanceof FalconError && error.code === 'INVALID_KEY')
        return { word: 'no', fields: [] };
      throw error;
    }
  },
};
