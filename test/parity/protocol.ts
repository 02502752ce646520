// The probe's wire format. probe/probe.h defines it.
import { u32, utf8 } from '../support/bytes.ts';

/** Numbers among the arguments go as 32 bits. */
export interface Request {
  routine: string;
  args: (Uint8Array | number)[];
}

export function encodeRequests(requests: Request[]): Buffer {
  const field = (value) => {
    const bytes = typeof value === 'number' ? u32(value) : value;
    return [u32(bytes.length), bytes];
  };
  const parts = requests.flatMap(({ routine, args }) => [
    ...field(utf8(routine)),
    u32(args.length),
    ...args.flatMap(field),
  ]);
  return Buffer.concat([...parts, u32(0)]);
}

export function decodeReplies(output: Buffer): Uint8Array[] {
  const replies = [];
  for (let at = 0; at < output.length; ) {
    const end = at + 4 + output.readUInt32LE(at);
    replies.push(new Uint8Array(output.subarray(at + 4, end)));
    at = end;
  }
  return replies;
}

export const FRAMINGS = ['round3', 'buff-2025', 'draft-2026'];
export const FORMATS = ['compressed', 'padded', 'ct'];
export const PREHASHES = {
  'SHA-256': 1,
  'SHA-384': 2,
  'SHA-512': 3,
  'SHA-512/256': 6,
  'SHA3-256': 8,
  'SHA3-384': 9,
  'SHA3-512': 10,
  SHAKE128: 11,
  SHAKE256: 12,
};
export const [EXTERNAL_MU, ANY_FORMAT, SAMPLER_2] = [1, 2, 4];

/** `kind` is a round-3 format, or another framing. */
export function schemeBytes(degree: number, kind = 'compressed'): Uint8Array {
  const framing = Math.max(FRAMINGS.indexOf(kind), 0);
  return Uint8Array.of(
    framing,
    Math.log2(degree),
    framing > 0 ? 1 : Math.max(FORMATS.indexOf(kind), 0),
  );
}

export const algorandScheme = (format = 'compressed') =>
  Uint8Array.of(3, 10, FORMATS.indexOf(format));

export const degreeOf = (vector): number => Number(vector.scheme.slice('falcon'.length));

/** Takes the reply to `keygen`. */
export function splitKeys(reply: Uint8Array) {
  const end = 2 + (14 << reply[1]) / 8;
  return { publicKey: reply.slice(1, end), secretKey: reply.slice(end) };
}
