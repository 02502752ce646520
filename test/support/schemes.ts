import * as main from 'falcon-simd';
import * as buff from 'falcon-simd/buff';
import * as draft from 'falcon-simd/fn-dsa-2026-07';
import { hex, seeded } from './bytes.ts';

/** By the name under which each is exported. */
export const schemes = Object.fromEntries(
  [main, buff, draft].flatMap(Object.entries).filter(([, value]) => value.lengths),
);
export const round3Schemes = Object.values(schemes).filter(({ attached }) => attached);

/** The name of the scheme that a vector is for. */
export function schemeNameOf({ scheme, format }) {
  if (format === 'draft-2026') return scheme.replace('falcon', 'fndsa');
  return scheme + ({ padded: 'padded', ct: 'ct', 'buff-2025': 'buff' }[format] ?? '');
}

export function optionsOf({ context, preHash, externalMu }) {
  if (externalMu) return { externalMu };
  return { context: context === undefined ? undefined : hex(context), prehash: preHash };
}

const made = new Map();

/** A fixed key pair for each scheme and label. */
export function keysOf(scheme, label = 'test key') {
  const id = `${scheme.name} ${label}`;
  if (!made.has(id)) made.set(id, scheme.keygen(seeded(label, 48)));
  return made.get(id);
}

/** What a call throws, so that a test can look at its class, code and message together. */
export function thrown(call) {
  try {
    call();
  } catch (error) {
    return error;
  }
  throw new Error('the call did not throw');
}
