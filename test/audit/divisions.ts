// Neither Valgrind nor a trace sees that a division's time varies, so there must be none but a few
// of public numbers.
import { variantOfNative } from '../../tools/variant.ts';
import { disassembleProgram } from '../parity/target.ts';

const DIVISION = /\t(i?div[bwlq]?|[su]div|v?(div|rem)u?w?(\.v[vx])?)\s/;

/** A batch divides its messages' lengths by SHAKE's rate, and holds no secret. */
const IN_BATCH = /^(whole_blocks|\w+_shake_finish_x4)>/;
/** gcc makes one division of `logn % PASS_LAYERS`. */
const OF_LOGN = /^(fsimd_rv64_fft_(forward|inverse)>:.*?)\tremuw/s;

async function functionsWith(pattern, build, ...flags): Promise<string[]> {
  const compiler = [...build.compiler, ...flags];
  return (await disassembleProgram({ ...build, compiler, sources: [] }))
    .split(/^[\da-f]+ <(?!\.)/m)
    .filter((body) => !IN_BATCH.test(body) && pattern.test(body.replace(OF_LOGN, '$1')))
    .map((body) => body.split('>')[0]);
}

/** The functions of a library that divide. For RVV, clang's vectoriser divides a loop's length by
 * the vector's. Both are public, so scalar divisions are sought at -O1, which has no vectoriser. */
export const dividingFunctions = async (build): Promise<string[]> =>
  build.backends[0] === 'rvv'
    ? [
        ...(await functionsWith(/\tv(div|rem)/, build)),
        ...(await functionsWith(DIVISION, build, '-O1')),
      ]
    : functionsWith(DIVISION, build);

/** In a module's text. Its functions have no names, so the batch's are known by their divisor. */
export const divisionsInModule = (text: string): string[] =>
  text.replace(/i32\.const 136\s+i32\.div_u/g, '').match(/i(32|64)\.(div|rem)_\w/g) ?? [];

export const withDivision = () =>
  variantOfNative({
    'scheme/sign/attempts.c': ['modq_shrink(z[i])', '(int16_t)(z[i] % (int32_t)barrier32(Q))'],
  });
