// The planted faults of the constant-time audits.
import { variantOfNative } from '../../tools/variant.ts';
import { ALGORAND } from './plans.ts';

export interface Leak {
  /** What the secret steers, and the function where it does. */
  kind: 'branch' | 'address';
  within: string;
  /** The framing whose calls reach it, if not round 3. */
  framing?: number;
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

/** Files, and the text in each before which a statement runs in a tie. In the second, `i` > 0. */
export const IN_TIE = ['kernels/queue.c', 'return queue->tie_stream['] as const;
export const IN_SEQUENTIAL_SAMPLER = [
  'scheme/algorand/sequential_sampler.c',
  'difference = draw_byte(',
] as const;

export const LEAKS = {
  'a branch': inEverySignature('branch', branchOn('z[i]')),
  'an address': inEverySignature('address', loadAt('factor_ntt', 'z[i]')),
  'a branch in a tie': before(
    'branch',
    'queue_tie_bits',
    ...IN_TIE,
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
  "a branch in a tie of Algorand's": {
    ...before(
      'branch',
      'draws_below',
      ...IN_SEQUENTIAL_SAMPLER,
      `if (i > 0) ${branchOn('probability >> 32')}`,
    ),
    framing: ALGORAND,
  },
  'a branch in verification': before(
    'branch',
    'add_whole_point',
    'scheme/verify/verify.c',
    'shortness_add_residual(sum, point,',
    branchOn('point[0]'),
  ),
};
