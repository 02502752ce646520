import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { root } from '../../tools/process.ts';

export const fullSet = process.env.FALCON_SIMD_VECTORS ?? join(root, '..', 'shared', 'vectors');
/** A folder that was asked for by name must be there. */
export const hasFullSet =
  'FALCON_SIMD_VECTORS' in process.env || existsSync(join(fullSet, 'verify-edge.json'));

/** The part of a file that the repository holds. */
export const ownVectors = (name) =>
  JSON.parse(gunzipSync(readFileSync(join(root, 'test', 'vectors', `${name}.json.gz`))).toString());

/** The whole file where the full set is present. A missing file throws. */
export const vectors = (name) =>
  hasFullSet ? JSON.parse(readFileSync(join(fullSet, `${name}.json`), 'utf8')) : ownVectors(name);

export const casesOf = (...names) => names.flatMap((name) => vectors(name).cases);
