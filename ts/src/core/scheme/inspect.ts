import { bytesOf, concatBytes } from '../base/arguments.js';
import { FalconError } from '../base/errors.js';
import { inCore } from '../engine/core.js';
import { MAX_SIGNATURE_SIZE, SIGNATURE } from '../engine/layout.js';
import { selection } from '../engine/selection.js';
import { detach } from './attached.js';
import { algorandSuite, draftSuite } from './framings.js';
import { withSecretKey } from './secret-keys.js';
import { type Degree, type Format, round3Suite, type Suite } from './suite.js';
import { loadPublicKey } from './verify-steps.js';

/** `encoding` tells the two bit orders apart, and names other programs' forms of a signature. BUFF
 * has the encodings of round 3. */
export type Inspection =
  | { kind: 'public' | 'secret'; degree: Degree; format: 'raw'; encoding: Encoding }
  | { kind: 'signature' | 'signed-message'; degree: Degree; format: Format; encoding: Encoding }
  | { kind: 'unknown'; reason: string };

type Encoding = 'round3' | 'fn-dsa-2026-07' | 'algorand' | 'falcon-rust' | 'length-prefixed';

const encodingOf = ({ framing }: Suite): Encoding =>
  framing.encoding ?? (framing.fixedSalt ? 'algorand' : 'round3');

function isSignature(bytes: Uint8Array, suite: Suite): boolean {
  const core = selection.core();
  const { heap, io, calls } = core;
  return (
    bytes.length <= MAX_SIGNATURE_SIZE &&
    inCore(core, () => {
      heap.set(bytes, SIGNATURE);
      const status = calls.checkSignature(io, suite.packed, bytes.length);
      // The bytes may have been a secret after all.
      heap.fill(0, SIGNATURE, SIGNATURE + bytes.length);
      return status === 0;
    })
  );
}

const allSuites = (): Suite[] => [
  ...([512, 1024] as const).flatMap((degree) => [
    round3Suite(degree, 'padded'),
    round3Suite(degree, 'compressed'),
    round3Suite(degree, 'ct'),
    draftSuite(degree),
  ]),
  algorandSuite(),
  algorandSuite('ct'),
];

/** No program leaves a signature in a larger buffer than this. */
const MOST_BUFFER = 65536;

const withoutZeros = (bytes: Uint8Array): Uint8Array =>
  bytes.length > MOST_BUFFER ? bytes : bytes.subarray(0, bytes.findLastIndex(Boolean) + 1);

/** A detached signature, in our own form, with its suite and the form that it came in. */
export function findSignature(bytes: Uint8Array): [Uint8Array, Suite, Encoding] | undefined {
  const suites = allSuites();
  const own = suites.find((suite) => isSignature(bytes, suite));
  if (own) return [bytes, own, encodingOf(own)];
  const end = 2 + bytes[0] + 256 * bytes[1];
  const foreign: [Encoding, Uint8Array | false][] = [
    // A padded body under the header of the CT format.
    [
      'falcon-rust',
      bytes[0] >> 4 === 5 &&
        bytes.length <= 1280 &&
        concatBytes([bytes[0] - 0x20], bytes.subarray(1)),
    ],
    [
      'length-prefixed',
      end <= bytes.length && withoutZeros(bytes).length <= end && bytes.subarray(2, end),
    ],
  ];
  for (const [encoding, inner] of foreign) {
    const suite =
      inner && suites.find((one) => one.framing.hasAttachedForm && isSignature(inner, one));
    if (suite) return [inner, suite, encoding];
  }
  return undefined;
}

/** A key, or why it is a damaged one, or undefined if the length is no key's. */
function inspectKey(bytes: Uint8Array, suite: Suite): Inspection | undefined {
  const kind = bytes.length === suite.publicKeySize ? 'public' : 'secret';
  if (kind === 'secret' && bytes.length !== suite.secretKeySize) return undefined;
  try {
    if (kind === 'public') loadPublicKey(selection.core(), suite, bytes);
    else withSecretKey(selection.core(), suite, bytes, () => {});
    return { kind, degree: suite.degree, format: 'raw', encoding: encodingOf(suite) };
  } catch (error) {
    if (!(error instanceof FalconError) || error.code !== 'INVALID_KEY') throw error;
    return {
      kind: 'unknown',
      reason: `it has the length of a ${kind} key, but ${error.message.split(/[:;] /)[1]}`,
    };
  }
}

function whyNothing(bytes: Uint8Array): string {
  if (bytes.length === 0) return 'it is empty';
  if ([0x39, 0x3a, 0xba].includes(bytes[0])) {
    return 'it starts like a signature, but is cut short, has bytes left over, or is damaged';
  }
  if ([896, 1792, 1280, 2304].includes(bytes.length)) {
    return "it has the length of a key without its header byte; importKey from 'falcon-simd/keys' reads those";
  }
  if (bytes[0] === 0x30 || bytes.subarray(0, 32).every((byte) => byte >= 9 && byte < 127)) {
    return "it looks like text or DER; importKey from 'falcon-simd/keys' reads key files";
  }
  return `no Falcon key or signature has this first byte and ${bytes.length} bytes`;
}

/** How many zeros follow a signature, if nothing else does. */
function zerosAfterSignature(bytes: Uint8Array): number | undefined {
  const { length } = withoutZeros(bytes);
  for (const suite of allSuites()) {
    const size = suite.format === 'ct' ? (suite.signatureSize as number) : length;
    if (size >= length && size < bytes.length && isSignature(bytes.subarray(0, size), suite))
      return bytes.length - size;
  }
  return undefined;
}

/**
 * Says what raw bytes are, or why they are nothing. It checks encodings, and verifies nothing.
 *
 * @example if (inspect(bytes).kind === 'secret') throw new Error('do not upload that');
 * @throws A `TypeError` for anything but a `Uint8Array`.
 */
export function inspect(bytes: Uint8Array): Inspection {
  return inspectView(bytesOf(bytes, 'bytes'));
}

function inspectView(bytes: Uint8Array): Inspection {
  const suites = allSuites();
  const keys = suites
    .filter(({ format }) => format === 'padded')
    .flatMap((suite) => inspectKey(bytes, suite) ?? []);
  const key = keys.find(({ kind }) => kind !== 'unknown');
  if (key) return key;
  const [, detached, encoding = 'round3'] = findSignature(bytes) ?? [];
  if (detached)
    return { kind: 'signature', degree: detached.degree, format: detached.format, encoding };
  // Any bytes can follow a CT header, and a damaged secret key has one.
  if (keys.length > 0 && bytes[0] >> 4 === 5) return keys[0];
  const zeros = zerosAfterSignature(bytes);
  if (zeros)
    return {
      kind: 'unknown',
      reason: `it is a signature, but with ${zeros} trailing zeros left over from a buffer`,
    };
  const attached = suites.find(
    (suite) => suite.framing.hasAttachedForm && isSignature(detach(bytes, suite)[0], suite),
  );
  return attached
    ? { kind: 'signed-message', degree: attached.degree, format: attached.format, encoding }
    : (keys[0] ?? { kind: 'unknown', reason: whyNothing(bytes) });
}
