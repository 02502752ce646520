// inspect: what a file is.
import { FalconError } from '../../core/base/errors.js';
import { inspect } from '../../core/scheme/inspect.js';
import { labelledSchemeOf } from '../../keys/framed.js';
import { importKey, thumbprint } from '../../keys.js';
import { decodeSignatureFile, MAX_SIGNATURE_FILE_SIZE } from '../encodings.js';
import type { Flags } from '../flags.js';
import { nameOf, STDIN } from '../names.js';
import { EXIT, type Report } from '../outcome.js';
import { readSmall } from '../reading.js';
import { suiteNamed } from '../schemes.js';

function describe(
  file: string,
  json: { kind: string; degree: number } & Record<string, unknown>,
): Report {
  const { kind, degree, ...rest } = json;
  const what = `${nameOf(file)} is a Falcon-${degree} ${kind === 'public' || kind === 'secret' ? `${kind} key` : kind}`;
  return {
    lines: [what, ...Object.entries(rest).map(([name, value]) => `  ${name}: ${value}`)],
    json,
  };
}

export async function inspectFile(_: Flags, [file = STDIN]: string[]): Promise<Report> {
  const bytes = await readSmall(file, MAX_SIGNATURE_FILE_SIZE);
  const [found, scheme] = [inspect(decodeSignatureFile(bytes)), labelledSchemeOf(bytes)];
  const isRound3Key =
    !scheme && (found.kind === 'public' || found.kind === 'secret') && found.encoding === 'round3';
  if (found.kind !== 'unknown' && !isRound3Key)
    return describe(file, scheme ? { ...found, scheme } : found);
  try {
    const { kind, scheme: name, format, publicKey, secretKey } = importKey(bytes);
    secretKey?.fill(0);
    return describe(file, {
      kind,
      degree: suiteNamed(name).degree,
      encoding: 'round3',
      ...(format && { format }),
      thumbprint: thumbprint({ publicKey }),
    });
  } catch (error) {
    if (!(error instanceof FalconError)) throw error;
    const isLocked = error.code === 'KEY_ENCRYPTED';
    const ofSignature =
      found.kind === 'unknown' && found.reason.includes('signature,') && found.reason;
    const reason = isLocked
      ? 'it is an encrypted key; `falcon-simd pubkey` shows whose'
      : ofSignature || error.message;
    const verdict = isLocked ? 'cannot be inspected' : 'is not a Falcon key or signature';
    return {
      status: EXIT.failed,
      lines: [`${nameOf(file)} ${verdict}: ${reason}`],
      json: { kind: 'unknown', reason },
    };
  }
}
