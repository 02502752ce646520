import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { root } from '../../tools/process.ts';

export const fullSet = process.env.FALCON_SIMD_VECTORS ?? join(root, '..', 'shared', 'vectors');
export const hasFullSet = existsSync(join(fullSet, 'verify-edge.json'));

/** The part of a file that the repository holds, or undefined. */
export function ownVectors(name) {
  const path = join(root, 'test', 'vectors', `${name}.json.gz`);
  return existsSync(path) ? JSON.parse(gunzipSync(readFileSync(path)).toString()) : undefined;
}

/** The whole file where the full set is present. */
export const vectors = (name) =>
  hasFullSet ? JSON.parse(readFileSync(join(fullSet, `${name}.json`), 'utf8')) : ownVectors(name);

export const casesOf = (...names) => names.flatMap((name) => vectors(name)?.cases ?? []);
