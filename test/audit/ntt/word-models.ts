// The transforms whose every product is centred.
import { centreNear, cumulative, type Demands, HALF_Q, LANE, LOGNS, Q } from './bounds.ts';
import type { Reader } from './source.ts';

export function scalar(read: Reader, demands: Demands): void {
  const [early, factor, half, late] = read('(uint32_t)(x >> #) * #U + (1U << #)) >> #');
  // What core/modq.h promises. A product here is at most q^2 / 2, which is less.
  const RANGE = 2 ** 27;
  let shrunk = 0;
  // The quotient is the same all along a run of x, so the run's two ends are its worst.
  for (let x = -RANGE; x <= RANGE; x += 1 << early) {
    const rest = x - ((Math.imul(x >> early, factor) + (1 << half)) >> late) * Q;
    shrunk = Math.max(shrunk, Math.abs(rest), Math.abs(rest + (1 << early) - 1));
  }
  demands.atMost('a shrunk value', shrunk, Math.floor(0.9 * Q));
  for (const bound of [shrunk, Q + HALF_Q, 2 * HALF_Q])
    demands.atMost('before centring', bound, centreNear.reach);
}

/** Too many operands to try, but the error of x M is x (M q - 2^64) / 2^64 exactly. */
export function rv64(read: Reader, demands: Demands): void {
  const forwardLift = read('FORWARD_LIFT = # * Q')[0] * Q;
  const [up] = read('RECIPROCAL (UINT64_MAX / Q + #)');
  const excess = Number(((2n ** 64n - 1n) / BigInt(Q) + BigInt(up)) * BigInt(Q) - 2n ** 64n);
  demands.atMost("the reciprocal's shortfall", -excess, 0);
  // Half a unit more would carry a residue of 6144 past the sign bit.
  const multiplies = (most) => demands.atMost("a product's error", (most * excess) / 2 ** 64, 0.49);
  const stores = (most) => demands.atMost('a stored value', most, 2 ** 31 - 1);
  for (const logn of LOGNS) {
    const swing = demands.atMost('forward, below the lift', Q + logn * HALF_Q, forwardLift);
    multiplies(stores(forwardLift + swing) * (Q + HALF_Q));
    // The inverse doubles q in each layer, up to n q, and its lift is at least that.
    multiplies((stores(Q << logn) + 1024 * Q) * (Q + HALF_Q));
  }
  multiplies(2 * Q * Q);
}

/** How far a fraction times q lies from the centred product, in units of 2^-16, over every half and
 * every centred multiplier. */
function fractionErrors(one: number, excess: number) {
  // Vitest reads an imported constant through a getter, which would make this ten times slower.
  const [q, half, most] = [Q, HALF_Q, LANE];
  const worst = new Int32Array(most + 1);
  for (let w = -half; w <= half; w++) {
    const factor = (w * one + Math.floor((excess * w) / 65536)) | 0;
    // A fraction is the high half of the product's low word. Both it and the residue run along.
    for (let a = 1, word = 0, residue = 0; a <= most; a++) {
      word = (word + factor) | 0;
      residue += w;
      residue += (q & ((residue + half) >> 31)) - (q & ((half - residue) >> 31));
      const rising = Math.abs((Math.imul(word >> 16, q) - (residue << 16)) | 0);
      const falling = Math.abs((Math.imul(-word >> 16, q) + (residue << 16)) | 0);
      if (rising > worst[a] || falling > worst[a]) worst[a] = Math.max(rising, falling);
    }
  }
  return cumulative(worst);
}

export function cortexM4(read: Reader, demands: Demands): void {
  const [one, excess] = read('FACTOR_ONE = #, FACTOR_EXCESS = #');
  const errorOf = fractionErrors(one, excess);
  const rounds = (error) => demands.atMost("a fraction's error, in 2^-16", error, 2 ** 15 - 1);
  const times = (bound) => {
    rounds(errorOf(demands.inLane('a sum', bound)));
    return HALF_Q;
  };
  for (const logn of LOGNS) {
    let bound = logn === 10 ? Q + times(Q) : Q;
    for (let pass = 0; pass < 4; pass++) {
      const [x0, x1] = [times(bound) + times(bound), bound + times(bound)];
      bound = x0 + times(x1);
    }
    // The last layer adds two fractions, of which the first has the multiplier 1.
    rounds(errorOf(bound) + errorOfOne(one, bound));
    // The inverse's first layer adds two inputs, and each pass after it adds four centred values.
    times(2 * Q);
    times(4 * HALF_Q);
  }
}

function errorOfOne(one: number, bound: number): number {
  let worst = 0;
  for (let a = -bound; a <= bound; a++) {
    const residue = a - Q * Math.round(a / Q);
    worst = Math.max(worst, Math.abs((Math.imul(a, one) >> 16) * Q - residue * 65536));
  }
  return worst;
}
