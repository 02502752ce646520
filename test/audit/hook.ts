// The hook of native/core/secret.h.
import { join } from 'node:path';
import { root } from '../../tools/process.ts';

/** Compiler flags that take the declassify functions from programs/declassify_NAME.h. */
export const declassifyBy = (name: string): string[] => [
  `-I${join(root, 'test/audit/programs')}`,
  `-DFSIMD_DECLASSIFY_HEADER="declassify_${name}.h"`,
];
