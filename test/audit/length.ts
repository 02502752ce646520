import { test } from 'vitest';

/** `./build.sh audit` runs every check at length. `./build.sh test` runs a seeded, quick form. */
export const atLength = process.env.AUDIT_LONG === 'true';

/** Tests that only the long audit has. */
export const testAtLength = (cases) => test.concurrent.for(atLength ? cases : []);
