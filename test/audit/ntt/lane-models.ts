// The transforms that keep Barrett's products in 16-bit lanes.
import { range } from '../../support/bytes.ts';
import {
  barrettProduct,
  boundOf,
  centreNear,
  type Demands,
  HALF_Q,
  LOGNS,
  mulRound,
  Q,
} from './bounds.ts';
import type { Reader } from './source.ts';

/** The bound after forward layers, each of which reduces its first operands or does not. */
const afterForward = (demands: Demands, layers: unknown[], reduce, product): number =>
  layers.reduce<number>(
    (bound, reduces) =>
      demands.inLane('forward', (reduces ? reduce(bound) : bound) + product(bound)),
    Q,
  );

function afterInverse(demands: Demands, layers: number, reduce, product): number {
  let bound = Q;
  for (let layer = 0; layer < layers; layer++) {
    const sum = demands.inLane('inverse', 2 * bound);
    bound = Math.max(reduce(sum), product(sum));
  }
  return bound;
}

export function vector(read: Reader, demands: Demands): void {
  const [fraction, reducer] = read('values[4] = {Q, HALF_Q, #, #}');
  const [shift] = read('vi16_mul_round(a >> #, k->reducer)');
  const [first] = read('forward_butterfly(&x, &y, root, #, &k)');
  const outer = read('&v[2], outer, #, &k); forward_butterfly(&v[1], &v[3], outer, #');
  const inner = read('left, #, &k); forward_butterfly(&v[2], &v[3], right, #');
  const [period, phase] = read('&k), layer % # == #, &k)');
  const product = barrettProduct(fraction);
  const reduce = boundOf((a) => a - mulRound(a >> shift, reducer) * Q);
  const centres = (bound) => demands.atMost('before centring', bound, centreNear.reach);
  for (const logn of LOGNS) {
    for (const logLanes of [3, 4]) {
      const wide = logn - logLanes - 1;
      const layers = [
        ...(wide % 2 ? [first] : []),
        ...range(wide >> 1).flatMap(() => [outer.every(Boolean), inner.every(Boolean)]),
        ...range(logLanes + 1).map((layer) => layer % period === phase),
      ];
      centres(reduce(afterForward(demands, layers, reduce, product)));
    }
    centres(
      product(demands.inLane('inverse', 2 * afterInverse(demands, logn - 1, reduce, product))),
    );
  }
  centres(product(Q));
}

export function neon(read: Reader, demands: Demands): void {
  const product = barrettProduct(read('vqrdmulhq_n_s16(b, #))')[0]);
  const [exact, shift] = read('vrshrq_n_s16(vqdmulhq_n_s16(a, #), #)');
  const [rough] = read('subtract_multiple(a, vqrdmulhq_n_s16(a, #))');
  const [wide, rows, columns] = read('CENTRED_WIDE = #, CENTRED_ROWS = #, CENTRED_COLUMNS = #');
  const centre = boundOf((a) => a - ((((a * exact) >> 15) + (1 << (shift - 1))) >> shift) * Q);
  const shrink = boundOf((a) => a - mulRound(a, rough) * Q);
  const centres = (bound) => demands.atMost('before centring', bound, centre.reach);
  const bits = (mask, count) => range(count).map((layer) => (mask >> layer) & 1);
  for (const logn of LOGNS) {
    const layers = [...bits(wide, logn - 6), ...bits(rows, 3), ...bits(columns, 3)];
    centres(afterForward(demands, layers, centre, product));
    centres(product(afterInverse(demands, logn, shrink, product)));
  }
  centres(product(Q));
}

export function rvv(read: Reader, demands: Demands): void {
  const product = barrettProduct(read('mul_round(b, #, vl)')[0]);
  const [rough] = read('__riscv_vnmsac(a, Q, mul_round(a, #, vl), vl)');
  const reduce = boundOf((a) => a - mulRound(a, rough) * Q);
  const centre = boundOf((a) => {
    const shifted = (a + HALF_Q) & 0xffff;
    const raised = Math.min(shifted, (shifted + Q) & 0xffff);
    return Math.min(raised, (raised - Q) & 0xffff) - HALF_Q;
  });
  const centres = (bound) => demands.atMost('before centring', bound, centre.reach);
  for (const logn of LOGNS) {
    centres(afterForward(demands, Array(logn).fill(true), reduce, product));
    centres(product(afterInverse(demands, logn, reduce, product)));
  }
  centres(product(Q));
}
