import { FalconError } from '../core/base/errors.js';
import { detach } from '../core/scheme/attached.js';
import { buff } from '../core/scheme/framings.js';
import { inspect } from '../core/scheme/inspect.js';
import type { KeyPair } from '../core/scheme/secret-keys.js';
import { round3, round3Suite } from '../core/scheme/suite.js';
import { writePem } from '../keys/pem.js';
import { exportKey, importKey, type KeyLike, MAX_KEY_FILE_SIZE, thumbprint } from '../keys.js';
import { toBase64, toHex } from '../text/codecs.js';
import {
  isRegularFile,
  isSameFile,
  nameOf,
  readSmall,
  refuseExisting,
  STDIN,
  writeAtomically,
} from './files.js';
import {
  binaryOf,
  buffSchemeOf,
  type Flags,
  framingOptions,
  loadKey,
  oneOf,
  schemeOf,
  suiteNamed,
} from './inputs.js';
import { EXIT, type Report, UsageError } from './outcome.js';
import { readWithProgress } from './progress.js';

/** A signature file may have its message attached. */
const MAX_SIGNATURE_FILE_SIZE = 64 * 1024 * 1024;
const RAW_FORMATS = ['raw', 'hex', 'base64'] as const;

/** By framing. The containers name round 3, and a bare BUFF key would pass for a round-3 key. */
const KEY_FORMATS = [['pem', 'der', 'jwk', ...RAW_FORMATS], ['pem'], RAW_FORMATS] as const;

const encodeRaw = (bytes: Uint8Array, format: (typeof RAW_FORMATS)[number]): string | Uint8Array =>
  format === 'raw' ? bytes : `${format === 'hex' ? toHex(bytes) : toBase64(bytes, 'base64')}\n`;

export function keygen(flags: Flags): Report {
  const suite = suiteNamed(flags.scheme ?? 'falcon512');
  const formats = KEY_FORMATS[suite.framing.id];
  const format = oneOf(flags.format ?? formats[0], formats, 'format');
  const layout = oneOf(flags.layout ?? 'bouncycastle', ['bouncycastle', 'oqs'], 'layout');
  if (!flags.out || flags.out === STDIN)
    throw new UsageError('--out NAME is missing: the keys go to NAME.key and NAME.pub');
  const [secretPath, publicPath] = [`${flags.out}.key`, `${flags.out}.pub`];
  if (!flags.force) for (const path of [secretPath, publicPath]) refuseExisting(path);

  const keys: KeyPair = schemeOf(suite).keygen();
  const encode = (key: KeyLike, raw: Uint8Array): string | Uint8Array => {
    if (suite.framing === buff)
      return writePem(
        `${suite.name.toUpperCase()} ${key.secretKey ? 'PRIVATE' : 'PUBLIC'} KEY`,
        raw,
      );
    if (format === 'jwk') return `${JSON.stringify(exportKey(key, format), null, 2)}\n`;
    if (format === 'pem') return exportKey(key, format, { layout });
    return format === 'der' ? exportKey(key, format, { layout }) : encodeRaw(raw, format);
  };
  const secret = { path: secretPath, data: encode(keys, keys.secretKey), mode: 0o600 };
  writeAtomically(
    [
      secret,
      {
        path: publicPath,
        data: encode({ publicKey: keys.publicKey }, keys.publicKey),
        mode: 0o644,
      },
    ],
    !!flags.force,
  );
  keys.secretKey.fill(0);
  return {
    lines: [
      `Made a ${suite.name} key pair: the secret key is in ${nameOf(secretPath)}, the public key in ${nameOf(publicPath)}`,
    ],
    json: { scheme: suite.name, secretKeyFile: secretPath, publicKeyFile: publicPath },
  };
}

/** Without --force, only FILE.sig is replaced, and only if it holds an earlier signature. */
async function checkSignaturePath(path: string, inputs: string[], flags: Flags): Promise<void> {
  if (inputs.some((input) => isSameFile(path, input)))
    throw new UsageError(`--out would overwrite the input ${nameOf(path)}`);
  if (isRegularFile(path) === false)
    throw new UsageError(`${nameOf(path)} is not a regular file; --out - is standard output`);
  if (flags.force) return;
  const old =
    flags.out === undefined && (await readSmall(path, MAX_KEY_FILE_SIZE).catch(() => undefined));
  if (!old || inspect(binaryOf(old)).kind !== 'signature') refuseExisting(path);
}

function oneStandardInput(...paths: (string | undefined)[]): void {
  if (paths.filter((path) => path === STDIN).length > 1)
    throw new UsageError('only one input can come from standard input');
}

export async function sign(flags: Flags, file = STDIN): Promise<Report> {
  const out = flags.out ?? (file === STDIN ? STDIN : `${file}.sig`);
  const format = oneOf(
    flags.format ?? (out === STDIN && process.stdout.isTTY ? 'base64' : 'raw'),
    RAW_FORMATS,
    'format',
  );
  oneStandardInput(file, flags.key);
  const { suite, secretKey } = await loadKey(flags);
  const options = framingOptions(flags, suite);
  if (!secretKey)
    throw new FalconError(
      'INVALID_KEY',
      `${nameOf(flags.key as string)}: this is a public key, and signing needs the secret key`,
    );
  if (out !== STDIN) await checkSignaturePath(out, [file, flags.key as string], flags);

  const signer = schemeOf(suite).signer(secretKey);
  secretKey.fill(0);
  const signature = await signer
    .signStream(readWithProgress(file), options)
    .finally(signer.dispose);
  const json = {
    scheme: suite.name,
    file,
    signatureFile: out === STDIN ? null : out,
    signature: toBase64(signature, 'base64'),
  };
  if (out === STDIN) {
    if (!flags.json) process.stdout.write(encodeRaw(signature, format));
    return { lines: [], json };
  }
  writeAtomically([{ path: out, data: encodeRaw(signature, format), mode: 0o644 }], true);
  return {
    lines: [`Signed ${nameOf(file)} with ${suite.name}: the signature is in ${nameOf(out)}`],
    json,
  };
}

export async function verify(flags: Flags, file = STDIN): Promise<Report> {
  const path = flags.attached
    ? file
    : (flags.signature ?? (file === STDIN ? undefined : `${file}.sig`));
  if (path === undefined) throw new UsageError('--signature is missing');
  if (flags.attached && flags.signature)
    throw new UsageError('--attached takes the signed message as its file, and no --signature');
  oneStandardInput(file, flags.key, flags.signature);
  const { suite, publicKey, secretKey } = await loadKey(flags);
  secretKey?.fill(0);
  const anyFormat = suite.framing === round3 && flags.scheme === undefined;
  const options = { ...framingOptions(flags, suite), format: anyFormat ? 'any' : undefined };

  const stored = await readSmall(path, MAX_SIGNATURE_FILE_SIZE);
  const bytes = binaryOf(stored);
  const found = inspect(bytes);
  const verifier = schemeOf(suite).verifier(publicKey);
  // A signed message can look like text, or have a key's length, so each layout is tried.
  const layouts = (['compressed', 'padded', 'ct'] as const).map((format) =>
    round3Suite(suite.degree, format),
  );
  const opens = (sealed: Uint8Array): boolean =>
    layouts.some((layout) => verifier.verify(...detach(sealed, layout), options));
  const isSealed = found.kind === 'signed-message' && found.format === 'compressed';
  const valid = flags.attached
    ? [stored, bytes].some(opens)
    : await verifier.verifyStream(
        isSealed ? detach(bytes, layouts[0])[0] : bytes,
        readWithProgress(file),
        options,
      );

  let reason = 'the file has changed, or was signed with another key, scheme or context';
  if (found.kind === 'unknown') reason = `${nameOf(path)} is not a signature: ${found.reason}`;
  else if (found.kind === 'public' || found.kind === 'secret')
    reason = `${nameOf(path)} is a key, not a signature`;
  else if (found.degree !== suite.degree)
    reason = `the signature is for Falcon-${found.degree}, and the key for Falcon-${suite.degree}`;
  return {
    status: valid ? EXIT.ok : EXIT.badSignature,
    lines: [
      valid ? `Good signature on ${nameOf(file)}` : `BAD signature on ${nameOf(file)}: ${reason}`,
    ],
    json: { valid, scheme: suite.name, file, ...(valid ? {} : { reason }) },
  };
}

export async function inspectFile(_: Flags, file = STDIN): Promise<Report> {
  const bytes = await readSmall(file, MAX_SIGNATURE_FILE_SIZE);
  const found = inspect(binaryOf(bytes));
  const describe = (json: { kind: string; degree: number } & Record<string, unknown>): Report => {
    const { kind, degree, ...rest } = json;
    const what = `${nameOf(file)} is a Falcon-${degree} ${kind === 'public' || kind === 'secret' ? `${kind} key` : kind}`;
    return {
      lines: [what, ...Object.entries(rest).map(([name, value]) => `  ${name}: ${value}`)],
      json,
    };
  };
  const isRound3Key =
    !buffSchemeOf(bytes) &&
    (found.kind === 'public' || found.kind === 'secret') &&
    found.encoding === 'round3';
  if (found.kind !== 'unknown' && !isRound3Key)
    return describe(buffSchemeOf(bytes) ? { ...found, scheme: buffSchemeOf(bytes) } : found);
  try {
    const key = importKey(bytes);
    key.secretKey?.fill(0);
    return describe({
      kind: key.kind,
      degree: suiteNamed(key.scheme).degree,
      encoding: 'round3',
      thumbprint: thumbprint({ publicKey: key.publicKey }),
    });
  } catch (error) {
    if (!(error instanceof FalconError)) throw error;
    const reason =
      found.kind === 'unknown' && found.reason.includes('signature,')
        ? found.reason
        : error.message;
    return {
      status: EXIT.failed,
      lines: [`${nameOf(file)} is not a Falcon key or signature: ${reason}`],
      json: { kind: 'unknown', reason },
    };
  }
}
