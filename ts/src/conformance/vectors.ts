// The vectors that the package ships. docs/conformance.md has their format.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { packageFolder } from '../core/engine/addon-path.js';

/** Each file has some of these. Bytes are hex. */
export interface Vector {
  id?: string;
  kind?: string;
  scheme?: string;
  format?: string;
  valid?: boolean;
  validIfDetected?: boolean;
  why?: string;
  note?: string;
  seed?: string;
  publicKey?: string;
  secretKey?: string;
  message?: string;
  signature?: string;
  entropy?: string;
  sampler?: number;
  publicKeySha256?: string;
  secretKeySha256?: string;
  signatureSha256?: string;
}

export const casesOf = (...names: string[]): Vector[] =>
  names.flatMap(
    (name) =>
      JSON.parse(
        gunzipSync(
          readFileSync(join(packageFolder(), 'dist', 'vectors', `${name}.json.gz`)),
        ).toString(),
      ).cases,
  );

/** The `name` of the scheme that a vector is for. */
export function schemeNameOf({ scheme = '', format = '' }: Vector): string {
  if (format === 'draft-2026') return `${scheme.replace('falcon', 'fndsa')}-2026-07`;
  return scheme + ({ padded: 'padded', ct: 'ct', 'buff-2025': 'buff' }[format] ?? '');
}
