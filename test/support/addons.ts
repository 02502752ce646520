// Builds of the native engine. The package's own way of building it is tested with the packed tarball.
import { compile } from '../../tools/compile.ts';
import { variantOfNative } from '../../tools/variant.ts';

export const buildAddon = (changes = {}) =>
  compile({
    compiler: ['cc', '-O2', '-fPIC'],
    backends: ['avx2', 'sse2'],
    sources: ['native/engine/addon.c', 'native/engine/exports.c'],
    libraries: ['-shared'],
    ...changes,
  });

/** It fuses multiplications and additions. `disarm` is a text of the core's own guards, and what replaces it. */
export const fusedAddon = async (disarm = {}) =>
  buildAddon({
    compiler: ['clang-19', '-O2', '-fPIC', '-mfma', '-ffp-contract=fast'],
    backends: ['avx2'],
    native: await variantOfNative(disarm),
  });

export const WITHOUT_SELF_CHECK = {
  'scheme/sign/self_check.c': ['answer.sum_of_sums == KNOWN_ANSWER', 'answer.sum_of_sums != 0'],
};
