// What the constant-time audits share: the hook of native/core/secret.h, and their planted faults.
import { join } from 'node:path';
import { root } from '../../tools/process.ts';
import { variantOfNative } from '../../tools/variant.ts';

/** Compiler flags that take the declassify functions from programs/declassify_NAME.h. */
export const declassifyBy = (name: string): string[] => [
  `-I${join(root, 'test/audit/programs')}`,
  `-DFSIMD_DECLASSIFY_HEADER="declassify_${name}.h"`,
];

export interface Leak {
  /** What the secret steers, and the function where it does. */
  kind: 'branch' | 'address';
  within: string;
  /** The copy of native/ that has it. */
  plant(): Promise<string>;
}

export const before = (kind, within, file, anchor, statement): Leak => ({
  kind,
  within,
  plant: () => variantOfNative({ [file]: [anchor, `${statement}\n${anchor}`] }),
});

/** A rare path runs too seldom for a branch on one bit to differ, so this branches on eight. */
export const branchOn = (secret) =>
  `for (uint32_t turns = (uint32_t)(${secret}) & 255; turns > 0; turns--) __asm__ volatile("nop");`;

export const loadAt = (table, secret) =>
  `(void)*(const volatile int16_t *)&${table}[${secret} & 255];`;

/** Every signature passes through here, where z[i] is a secret sample. */
export const inEverySignature = (kind, statement) =>
  before(
    kind,
    'transform_times',
    'scheme/sign/attempts.c',
    'ntt_forward(out, logn);',
    `for (size_t i = 0; i < 64; i++) { ${statement} }`,
  );

export const LEAKS = {
  'a branch': inEverySignature('branch', branchOn('z[i]')),
  'an address': inEverySignature('address', loadAt('factor_ntt', 'z[i]')),
  'a branch in a tie': before(
    'branch',
    'queue_tie_bits',
    'kernels/queue.c',
    'return queue->tie_stream[',
    branchOn('queue->tie_stream[0]'),
  ),
  'a branch on an undecided candidate': before(
    'branch',
    'screen_further',
    'kernels/vector/acceptance.h',
    'if (undecided && exact_accepts_next(',
    `if (undecided) ${branchOn('fp_bits(gamma)')}`,
  ),
  'a branch in sampler 2': before(
    'branch',
    'refill_from_chacha',
    'kernels/queue.c',
    'stream->next_block += groups',
    branchOn('stream->key[0]'),
  ),
  'a branch in verification': before(
    'branch',
    'add_whole_point',
    'scheme/verify/verify.c',
    'shortness_add_residual(sum, point,',
    branchOn('point[0]'),
  ),
};

/** Neither Valgrind nor a trace sees that a division's time varies, so there must be none. */
export const INTEGER_DIVISION = /\t(i?div[bwlq]?|[su]div|v?(div|rem)u?w?(\.v[vx])?)\s/;
export const withDivision = () =>
  variantOfNative({
    'scheme/sign/attempts.c': ['modq_shrink(z[i])', '(int16_t)(z[i] % (int32_t)barrier32(Q))'],
  });
