import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { PAGE, withBackendTable } from '../../tools/backend-table.ts';
import { variantOfNative } from '../../tools/variant.ts';

const page = readFileSync(PAGE, 'utf8');

test("the manual's table of kernels is what the backends declare", () => {
  expect(page, 'run npx tsx tools/backend-table.ts').toBe(withBackendTable(page));
});

test('a backend that changed a kernel would make it stale', async () => {
  const native = await variantOfNative({
    'backends/avx2/backend.json': ['kernels/vector/ntt.c', 'kernels/scalar/ntt.c'],
  });
  const changed = withBackendTable(page, native)
    .split('\n')
    .filter((line) => !page.includes(line));
  expect(changed).toEqual([expect.stringMatching(/^\| `ntt` +\| scalar +\|/)]);
});
