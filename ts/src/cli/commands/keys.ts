// keygen, pubkey and convert.
import type { FramedKey } from '../../keys/framed.js';
import { encodeEncrypted, encodeKey, keyEncodingOf } from '../encodings.js';
import type { Flags } from '../flags.js';
import { loadKey, thumbprintOfKey } from '../load-keys.js';
import { nameOf, STDIN } from '../names.js';
import { type Report, UsageError } from '../outcome.js';
import { checkInputs, identityOf } from '../reading.js';
import { schemeOf, suiteNamed } from '../schemes.js';
import { checkOutput, refuseExisting, writeAtomically } from '../writing.js';

const publicHalf = (key: FramedKey): FramedKey => ({ ...key, secretKey: undefined });

export async function keygen(flags: Flags): Promise<Report> {
  const suite = suiteNamed(flags.scheme ?? 'falcon512');
  const encoding = keyEncodingOf(flags, suite);
  if (!flags.out || flags.out === STDIN)
    throw new UsageError('--out NAME is missing: the keys go to NAME.key and NAME.pub');
  if (flags['passphrase-env'] !== undefined && !flags.encrypt)
    throw new UsageError('--passphrase-env needs --encrypt');
  const [secretPath, publicPath] = [`${flags.out}.key`, `${flags.out}.pub`];
  if (!flags.force) for (const path of [secretPath, publicPath]) refuseExisting(path);

  const key = { suite, ...schemeOf(suite).keygen() };
  try {
    const secret = flags.encrypt
      ? await encodeEncrypted(key, encoding, flags)
      : encodeKey(key, encoding);
    writeAtomically(
      [
        { path: publicPath, data: encodeKey(publicHalf(key), encoding), mode: 0o644 },
        { path: secretPath, data: secret, mode: 0o600 },
      ],
      flags,
    );
  } finally {
    key.secretKey.fill(0);
  }
  return {
    lines: [
      `Made a ${suite.name} key pair: the secret key is in ${nameOf(secretPath)}, the public key in ${nameOf(publicPath)}`,
    ],
    json: { scheme: suite.name, secretKeyFile: secretPath, publicKeyFile: publicPath },
  };
}

/** Writes the key, or with `publicOnly` its public half, to `out`. */
async function rewrite(flags: Flags, out: string, publicOnly: boolean): Promise<Report> {
  checkInputs([flags.key]);
  if (out !== STDIN) {
    checkOutput(out, new Set([flags.key && identityOf(flags.key)]));
    if (!flags.force) refuseExisting(out);
  }
  const loaded = await loadKey(flags);
  try {
    const key = publicOnly ? publicHalf(loaded) : loaded;
    if (
      key.secretKey &&
      flags['passphrase-env'] !== undefined &&
      !flags.encrypt &&
      !loaded.wasEncrypted
    )
      throw new UsageError('this key is not encrypted, so --passphrase-env needs --encrypt');
    const encoding = keyEncodingOf(flags, key.suite, key.format, out);
    const data = flags.encrypt
      ? await encodeEncrypted(key, encoding, flags)
      : encodeKey(key, encoding);
    const kind = key.secretKey ? 'secret' : 'public';
    const json = {
      scheme: key.suite.name,
      kind,
      thumbprint: thumbprintOfKey(key),
      keyFile: out === STDIN ? null : out,
    };
    if (out === STDIN)
      return {
        lines: [],
        output: data,
        json: { ...json, publicKey: Buffer.from(key.publicKey).toString('base64') },
      };
    writeAtomically([{ path: out, data, mode: key.secretKey ? 0o600 : 0o644 }], flags);
    const protection = key.secretKey ? `, ${flags.encrypt ? '' : 'not '}encrypted` : '';
    return { lines: [`Wrote the ${kind} key to ${nameOf(out)}${protection}`], json };
  } finally {
    loaded.secretKey?.fill(0);
  }
}

export const pubkey = (flags: Flags): Promise<Report> => rewrite(flags, flags.out ?? STDIN, true);

export async function convert(flags: Flags): Promise<Report> {
  // Standard output ends up in logs.
  if (!flags.out || flags.out === STDIN)
    throw new UsageError('--out FILE is missing: convert writes to a file only');
  if (flags['new-passphrase-env'] !== undefined && !flags.encrypt)
    throw new UsageError('--new-passphrase-env needs --encrypt');
  return rewrite(flags, flags.out, false);
}
