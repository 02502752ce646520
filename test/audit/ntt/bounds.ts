// What the models of the NTT share. A bound is the greatest magnitude that a value can have.
export const [Q, HALF_Q, LANE] = [12289, 6144, 32767];
export const LOGNS = [9, 10];

/** By name, the worst that a model has met and the most that is right. */
export class Demands {
  readonly all = new Map<string, { worst: number; limit: number }>();

  /** Gives `worst` back. */
  atMost(name: string, worst: number, limit: number): number {
    this.all.set(name, { worst: Math.max(worst, this.all.get(name)?.worst ?? -Infinity), limit });
    return worst;
  }

  inLane = (name: string, worst: number): number => this.atMost(`${name} in a lane`, worst, LANE);

  unmet = (): string[] =>
    [...this.all].filter(([, { worst, limit }]) => !(worst <= limit)).map(([name]) => name);
}

/** From the worst result at each magnitude, a function from a bound to a bound. */
export function cumulative(worst: Int32Array): (bound: number) => number {
  for (let i = 1; i < worst.length; i++) worst[i] = Math.max(worst[i], worst[i - 1]);
  return (bound) => worst[bound] ?? Infinity;
}

/** The exact bound of a function of one lane. Each takes off a multiple of q, so its result is
 * right modulo q if it fits. Up to `reach`, that result is the centred residue. */
export function boundOf(reduce: (a: number) => number) {
  const worst = Int32Array.from({ length: LANE + 1 }, (_, a) =>
    Math.max(Math.abs(reduce(a)), Math.abs(reduce(-a))),
  );
  const bound = cumulative(worst);
  return Object.assign(bound, { reach: worst.findLastIndex((result) => result <= HALF_Q) });
}

/** Adds or takes off q once. */
export const centreNear = boundOf((a) => (a > HALF_Q ? a - Q : a < -HALF_Q ? a + Q : a));

export const mulRound = (a: number, b: number): number => (Math.imul(a, b) + (1 << 14)) >> 15;

const products = new Map<number, (bound: number) => number>();

/** Barrett's product, over every lane value and every centred multiplier. */
export function barrettProduct(fraction: number) {
  if (!products.has(fraction)) {
    const worst = new Int32Array(LANE + 1);
    for (let b = -HALF_Q; b <= HALF_Q; b++) {
      const quotient = 2 * b + mulRound(b, fraction);
      for (let a = 0; a <= LANE; a++) {
        const product = Math.imul(a, b);
        const rising = Math.abs(product - Math.imul(mulRound(a, quotient), Q));
        const falling = Math.abs(product + Math.imul(mulRound(-a, quotient), Q));
        if (rising > worst[a] || falling > worst[a]) worst[a] = Math.max(rising, falling);
      }
    }
    products.set(fraction, cumulative(worst));
  }
  return products.get(fraction);
}
