// The fast sampler, written from docs/sampler.md. It shares no code or table with the C core.
import { createCipheriv } from 'node:crypto';
import { concat, hexFloat, range, shake256, u64s, utf8 } from './bytes.ts';

export const RCDT = `A3F7F42ED3AC391802 54D32B181F3F7DDB82 227DCDD0934829C1FF AD1754377C7994AE4
  295846CAEF33F1F6F 774AC754ED74BD5F 1024DD542B776AE4 1A1FFDC65AD63DA 1F80D88A7B6428 1C3FDB2040C69
  12CF24D031FB 949F8B091F 3665DA998 EBF6EBB 2F5D7E 7098 C6 1`
  .split(/\s+/)
  .map((digits) => BigInt(`0x${digits}`));

export const EXP_COEFFICIENTS =
  `0x1p+0 -0x1.fffffffffffd2p-1 0x1.00000000000adp-1 -0x1.55555555581ffp-3
  0x1.5555555541c3cp-5 -0x1.1111110e066fdp-7 0x1.6c16c182d87f5p-10 -0x1.a01a073de5b8fp-13
  0x1.a019eb1edf088p-16 -0x1.71d939de045c4p-19 0x1.27ee5f8a05035p-22 -0x1.b2a467e033p-26
  0x1.1d0460e8dcd27p-29`
    .split(/\s+/)
    .map(hexFloat);

export const KAPPA = hexFloat('0x1.34f8bc183bbc2p-3');
export const SIGMA_MIN = {
  512: hexFloat('0x1.47201bf1f7a75p+0'),
  1024: hexFloat('0x1.4c5c19990c764p+0'),
};
export const SIGMA_MAX = 1.8205;
export const QUEUE_LIMIT = 4096;

/** [delta, gamma] for the reciprocal of a deviation. */
export const leafOf = (lambda, degree = 512) => [lambda * lambda * 0.5, lambda * SIGMA_MIN[degree]];
export const biasOf = (z) => (z > 0 ? z - 1 : -z) ** 2 * KAPPA;

function candidateOf(uniform, sign, prefix) {
  const y = RCDT.filter((entry) => entry > uniform).length;
  const z = sign ? y + 1 : -y;
  return { z, bias: biasOf(z), prefix };
}

/** The 48 candidates of one block. `word(stream, i)` is that stream's 32-bit word i, from 0 to 33. */
export const candidatesOf = (word) =>
  range(48).map((index) => {
    const row = index >> 3;
    const at = (lane) => word((index >> 1) & 3, 2 * lane + (index & 1));
    const tail =
      row < 5
        ? at(12 + row) & 0xffffff
        : (at(12) >>> 24) | ((at(13) >>> 24) << 8) | ((at(14) >>> 24) << 16);
    const uniform =
      BigInt(at(row)) + (BigInt(at(6 + row) & 0x7fffffff) << 32n) + (BigInt(tail & 511) << 63n);
    return candidateOf(uniform, at(6 + row) >>> 31, tail >>> 9);
  });

/** One block of the reference's generator, as 16 words. OpenSSL's 16-byte IV is words 12 to 15. */
export function chachaBlock(key, number) {
  const iv = Buffer.from(key.slice(32, 48));
  iv.writeBigUInt64LE(iv.readBigUInt64LE(8) ^ BigInt.asUintN(64, number), 8);
  const block = createCipheriv('chacha20', key.subarray(0, 32), iv).update(new Uint8Array(64));
  return range(16).map((i) => block.readUInt32LE(4 * i));
}

/** Four blocks from `first` on, as 16 planes of four words. */
export function planesOf(key, first) {
  const blocks = range(4).map((column) => chachaBlock(key, first + BigInt(column)));
  return range(16).map((word) => blocks.map((block) => block[word]));
}

/** The 128 candidates of 88 planes, in sampler 2. */
export const slicedCandidatesOf = (planes) =>
  range(128).map((index) => {
    const [bit, column] = [index >> 2, index & 3];
    const digits = range(72).map((plane) => (planes[71 - plane][column] >>> bit) & 1);
    const half = (planes[72 + (bit % 16)][column] >>> (16 * (bit >> 4))) & 0xffff;
    return candidateOf(BigInt(`0b${digits.join('')}`), half >> 15, half & 0x7fff);
  });

export function expMinus(r) {
  const c = EXP_COEFFICIENTS;
  const r2 = r * r;
  const r4 = r2 * r2;
  const quad = (j) => c[j] + c[j + 1] * r + (c[j + 2] + c[j + 3] * r) * r2;
  return quad(0) + quad(4) * r4 + (quad(8) + c[12] * r4) * (r4 * r4);
}

const powerOfTwo = (k) => (k >= 0 ? Number(1n << BigInt(k)) : 1 / Number(1n << BigInt(-k)));

export function threshold({ z, bias }, fraction, delta, gamma) {
  const x = (z - fraction) * (z - fraction) * delta - bias;
  const k = Math.floor(x * Math.LOG2E);
  return expMinus(x - k * Math.LN2) * (gamma * powerOfTwo(15 - k));
}

export class Queue {
  taken = 0;
  ties = 0;
  candidates = [];

  planes = [];

  constructor(seed, which, version = 1) {
    Object.assign(this, { seed, version, nextBlock: BigInt(which) << 32n });
    const blocks = Math.ceil(QUEUE_LIMIT / 48);
    this.streams = range(5).map(
      (stream) => new DataView(shake256(concat(seed, [which, stream]), 136 * blocks).buffer),
    );
  }

  nextBlockOfShake() {
    const offset = (136 * this.candidates.length) / 48;
    return candidatesOf((stream, i) => this.streams[stream].getUint32(offset + 4 * i, true));
  }

  nextBatchOfChaCha() {
    for (; this.planes.length < 88; this.nextBlock += 4n)
      this.planes.push(...planesOf(this.seed, this.nextBlock));
    return slicedCandidatesOf(this.planes.splice(0, 88));
  }

  at(index) {
    while (this.candidates.length <= index)
      this.candidates.push(
        ...(this.version === 1 ? this.nextBlockOfShake() : this.nextBatchOfChaCha()),
      );
    return this.candidates[index];
  }

  tieBits() {
    return this.streams[4].getBigUint64(8 * this.ties++, true) >> 15n;
  }

  sample(centre, delta, gamma) {
    const base = Math.floor(centre);
    while (this.taken < QUEUE_LIMIT) {
      const candidate = this.at(this.taken++);
      const margin = threshold(candidate, centre - base, delta, gamma) - candidate.prefix;
      if (margin >= 1 || (margin >= 0 && this.tieBits() < BigInt(Math.floor(margin * 2 ** 49))))
        return base + candidate.z;
    }
    return Number.NaN;
  }
}

/** `scheme` is the three bytes framing, logn, format. */
export function masterOf(scheme, secretKey, entropy, version = 1) {
  const head = concat(utf8('falcon-simd'), [0, version], scheme, u64s([BigInt(entropy.length)]));
  return shake256(concat(head, shake256(secretKey, 48), entropy), 48);
}
export const nonceOf = (master, index) =>
  shake256(concat(master, [0, index, 0, 0, 0, 0, 0, 0]), 40);
export const samplerSeedOf = (master, attempt, hashed) =>
  shake256(concat(master, [1, attempt, 0, 0, 0, 0, 0, 0], shake256(hashed, 64)), 48);
