import { equalBytes } from '../core/base/arguments.js';
import { FalconError } from '../core/base/errors.js';
import { quoted, toBase64 } from '../text/codecs.js';
import { decodeBase64 } from '../text/saved.js';
import { encrypted, unsupported } from './algorithms.js';
import { readBinary } from './binary.js';
import { malformed } from './der.js';
import type { FalconKey } from './key.js';

const MAX_BLOCKS = 64;

interface Block {
  label: string;
  body: string;
}

/** Word processors turn dashes into other characters, which are spaces by now, so they are optional. */
const BEGIN =
  /(?:- {0,16}|^|[^\w+/])BEGIN ((?:[A-Z0-9#]{1,20} ){0,4}(?:KEY|CERTIFICATE|[A-Z0-9]{1,20}(?= ?-))(?: REQUEST| BLOCK)?)/g;

/** A BEGIN counts if its END comes before the next BEGIN. Others are prose, unless there is no block. */
function findBlocks(text: string): Block[] {
  const starts = [...text.matchAll(BEGIN)];
  if (starts.length > MAX_BLOCKS)
    throw new FalconError(
      'KEY_FILE_TOO_LARGE',
      `the file has more than the limit of ${MAX_BLOCKS} PEM blocks`,
    );
  return starts.flatMap(({ 0: marker, 1: label, index }, i) => {
    const rest = text.slice(index + marker.length, starts[i + 1]?.index);
    const end = rest.indexOf(`END ${label}`);
    if (end >= 0) return { label, body: rest.slice(0, end) };
    // Dashes and then base64 are no prose: a key that is cut short must not be passed over.
    if (starts.length === 1 || /^-+\s*[\w+/]{40}/.test(rest))
      throw malformed(`the PEM block ${quoted(label)} has no END line, so it is cut short`);
    return [];
  });
}

function readBlock({ label, body }: Block): FalconKey {
  if (body.includes('Proc-Type:')) throw encrypted();
  const foreign = {
    RSA: 'an RSA',
    EC: 'an elliptic-curve',
    DSA: 'a DSA',
    OPENSSH: 'an OpenSSH',
    SSH2: 'an SSH',
    PGP: 'a PGP',
    FALCON512BUFF: 'a BUFF',
    FALCON1024BUFF: 'a BUFF',
  }[label.split(' ')[0]];
  if (foreign) throw unsupported(`${foreign} key`);
  const der = decodeBase64(body.replaceAll('-', ''));
  if (!der?.length) throw malformed(`the PEM block ${quoted(label)} is not valid base64`);
  try {
    if (label.startsWith('ENCRYPTED')) throw encrypted(der);
    // Some programs put a raw key in the armour.
    return readBinary(der);
  } finally {
    der.fill(0);
  }
}

/** A private key wins over a public one, and that over certificates, of which the first is taken.
 * Gives undefined for text with no PEM block. */
export function readPem(text: string): FalconKey | undefined {
  const blocks = findBlocks(text);
  if (blocks.length === 0) return undefined;
  for (const kind of ['PRIVATE KEY', 'PUBLIC KEY']) {
    const found = blocks.filter(({ label }) => label.includes(kind));
    const ambiguous = new FalconError(
      'KEY_AMBIGUOUS',
      `the file holds several different ${kind.toLowerCase()}s: keep one`,
    );
    if (found.length > 1 && found.some(({ label }) => label.startsWith('ENCRYPTED')))
      throw ambiguous;
    const [key, ...others] = found.map(readBlock);
    for (const other of others) other.secretKey?.fill(0);
    if (others.some((other) => !equalBytes(other.publicKey, key.publicKey))) {
      key.secretKey?.fill(0);
      throw ambiguous;
    }
    if (key) return key;
  }
  const certificate =
    blocks.find(({ label }) => label.endsWith('CERTIFICATE')) ??
    blocks.find(({ label }) => label.endsWith('CERTIFICATE REQUEST'));
  if (!certificate) throw unsupported(`a PEM block of type ${quoted(blocks[0].label)}`);
  return readBlock(certificate);
}

export const writePem = (label: string, bytes: Uint8Array): string =>
  `-----BEGIN ${label}-----\n${toBase64(bytes, 'base64').replace(/.{1,64}/g, '$&\n')}-----END ${label}-----\n`;
