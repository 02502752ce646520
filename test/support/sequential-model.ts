// The specification's sequential sampler with the integer exponential, as docs/algorand.md names
// them. It shares no code or table with the C core.
import { range } from './bytes.ts';
import { chachaBlock, KAPPA, RCDT } from './sampler-model.ts';

const COEFFICIENTS = `8000000000000000 7FFFFFFFFFFF4800 400000000002B400 155555555581FF00
  555555555070F00 11111110E066FD0 2D82D8305B0FEA 680681CF796E3 D00CF58F6F84 171D939DE045 24FDCBF140A
  36548CFC06 4741183A3`
  .split(/\s+/)
  .map((digits) => BigInt(`0x${digits}`));

const wrapped = (value) => BigInt.asUintN(64, value);
const fractionOf = (x) => wrapped(2n * BigInt(Math.trunc(x * 2 ** 63)));

export function integerExp(x, gamma) {
  const sum = COEFFICIENTS.reduceRight((y, c) => wrapped(c - ((fractionOf(x) * y) >> 64n)));
  return (fractionOf(gamma) * sum) >> 64n;
}

export function integerProbability(x, gamma) {
  const k = Math.trunc(x * Math.LOG2E);
  return wrapped(2n * integerExp(x - k * Math.LN2, gamma) - 1n) >> BigInt(Math.min(k, 63));
}

export class SequentialSampler {
  /** The positions at which nine bytes were wanted. */
  wideDraws = [];
  ties = 0;

  constructor(seed, position = 0) {
    this.key = seed.subarray(0, 48);
    this.block = Buffer.from(seed).readBigUInt64LE(48);
    this.refill();
    this.position = position;
  }

  refill() {
    const blocks = range(8).map(() => chachaBlock(this.key, this.block++));
    this.bytes = new Uint8Array(Uint32Array.from(range(128), (i) => blocks[i % 8][i >> 3]).buffer);
    this.position = 0;
  }

  byte() {
    const byte = this.bytes[this.position++];
    if (this.position === 512) this.refill();
    return byte;
  }

  accepts(probability) {
    for (let shift = 56n; shift >= 0n; shift -= 8n, this.ties++) {
      const difference = this.byte() - Number((probability >> shift) & 255n);
      if (difference !== 0) return difference < 0;
    }
    return false;
  }

  sample(centre, delta, gamma) {
    const base = Math.floor(centre);
    for (;;) {
      this.wideDraws.push(this.position);
      if (this.position >= 503) this.refill();
      const uniform = range(9).reduce((sum, i) => sum | (BigInt(this.byte()) << BigInt(8 * i)), 0n);
      const y = RCDT.filter((entry) => entry > uniform).length;
      const z = this.byte() & 1 ? y + 1 : -y;
      const distance = z - (centre - base);
      if (this.accepts(integerProbability(distance * distance * delta - y * y * KAPPA, gamma)))
        return base + z;
    }
  }
}
