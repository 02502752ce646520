import { checkBytes } from '../base/arguments.js';
import { FalconError } from '../base/errors.js';
import { MAX_SIGNATURE_SIZE, SIGNATURE } from '../engine/layout.js';
import { selection } from '../engine/selection.js';
import { detach } from './attached.js';
import { draft, draftSuite } from './framings.js';
import { withSecretKey } from './secret-keys.js';
import { type Degree, type Format, round3Suite, type Suite } from './suite.js';
import { loadPublicKey } from './verifying.js';

/** `encoding` tells the two bit orders apart. BUFF has the encodings of round 3. */
export type Inspection =
  | { kind: 'public' | 'secret'; degree: Degree; format: 'raw'; encoding: Encoding }
  | { kind: 'signature' | 'signed-message'; degree: Degree; format: Format; encoding: Encoding }
  | { kind: 'unknown'; reason: string };

type Encoding = 'round3' | 'fn-dsa-2026-07';

const encodingOf = ({ framing }: Suite): Encoding =>
  framing === draft ? 'fn-dsa-2026-07' : 'round3';

function isSignature(bytes: Uint8Array, suite: Suite): boolean {
  const { heap, io, calls } = selection.core();
  if (bytes.length > MAX_SIGNATURE_SIZE) return false;
  heap.set(bytes, SIGNATURE);
  const status = calls.checkSignature(io, suite.packed, bytes.length);
  // The bytes may have been a secret after all.
  heap.fill(0, SIGNATURE, SIGNATURE + bytes.length);
  return status === 0;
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
  if (bytes[0] === 0x39 || bytes[0] === 0x3a) {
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

/** Says what raw bytes are, or why they are nothing. It checks encodings, and verifies nothing. */
export function inspect(bytes: Uint8Array): Inspection {
  checkBytes(bytes, 'bytes');
  const suites = ([512, 1024] as const).flatMap((degree) => [
    round3Suite(degree, 'padded'),
    round3Suite(degree, 'compressed'),
    round3Suite(degree, 'ct'),
    draftSuite(degree),
  ]);
  const found = (kind: 'signature' | 'signed-message', suite: Suite): Inspection => ({
    kind,
    degree: suite.degree,
    format: suite.format,
    encoding: encodingOf(suite),
  });
  const keys = suites
    .filter(({ format }) => format === 'padded')
    .flatMap((suite) => inspectKey(bytes, suite) ?? []);
  const key = keys.find(({ kind }) => kind !== 'unknown');
  if (key) return key;
  const detached = suites.find((suite) => isSignature(bytes, suite));
  if (detached) return found('signature', detached);
  // Any bytes can follow a CT header, and a damaged secret key has one.
  if (keys.length > 0 && bytes[0] >> 4 === 5) return keys[0];
  const attached = suites.find(
    (suite) => suite.framing !== draft && isSignature(detach(bytes, suite)[0], suite),
  );
  return attached
    ? found('signed-message', attached)
    : (keys[0] ?? { kind: 'unknown', reason: whyNothing(bytes) });
}
