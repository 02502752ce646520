// The claims of native/kernels/scalar/estimate.h, on each implementation's own code.
import { expect, test } from 'vitest';
import { compile } from '../../tools/compile.ts';
import { run } from '../../tools/process.ts';
import { variantOfNative } from '../../tools/variant.ts';
import { needs } from '../support/needs.ts';

async function findings(flags, edit = undefined) {
  const program = await compile({
    compiler: ['gcc', '-O2', ...flags],
    backends: ['portable'],
    backendSources: ['test/audit/programs/estimate.c'],
    native: edit && (await variantOfNative({ 'kernels/scalar/estimate.h': edit })),
  });
  return JSON.parse((await run([program])).toString());
}

/** With the bounds on m - T that each header derives. */
const IMPLEMENTATIONS = [
  { name: 'single precision', flags: [], bounds: [-2.4, 4.3] },
  { name: 'fixed point', flags: ['-DFIXED_POINT'], bounds: [-1.2, 2.1] },
  {
    name: 'fixed point on 32-bit words',
    flags: ['-DFIXED_POINT', '-DFSIMD_NARROW_WORDS'],
    bounds: [-1.2, 2.1],
  },
];

test.for(IMPLEMENTATIONS)(
  'the estimate in $name never contradicts the exact test, and leaves 8 prefixes undecided',
  async ({ flags, bounds }, context) => {
    needs(context, 'gcc');
    const found = await findings(flags);
    expect(found).toMatchObject({ contradictions: 0, unevenWindows: 0, wrongFloor: 0 });
    expect(found.verdicts).toBe(72 * 38 * 2 ** 15);
    expect(found.leastError).toBeGreaterThan(bounds[0]);
    expect(found.greatestError).toBeLessThan(bounds[1]);
  },
);

test('catches a window in the wrong place', async (context) => {
  needs(context, 'gcc');
  const found = await findings([], ['- m + ESTIMATE_ABOVE;', '- m + 1;']);
  expect(found.contradictions).toBeGreaterThan(0);
});

test('catches a window that does not wrap', async (context) => {
  needs(context, 'gcc');
  const found = await findings([], ['(PREFIX_MASK + 1 - UNDECIDED', '(INT32_MAX + 1U - UNDECIDED']);
  expect(found.unevenWindows).toBeGreaterThan(0);
});
