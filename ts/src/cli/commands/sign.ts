// sign: each file on its own, with its message attached, or all through one manifest.
import { resolve } from 'node:path';
import { FalconError } from '../../core/base/errors.js';
import { attach } from '../../core/scheme/attached.js';
import { inspect } from '../../core/scheme/inspect.js';
import type { AnySignOptions } from '../../core/scheme/sign-steps.js';
import type { Signer } from '../../core/scheme/signing.js';
import type { FramingOptions, Suite } from '../../core/scheme/suite.js';
import { binaryOf, MOST_REPAIRED } from '../../text/saved.js';
import { encodePublic, MAX_SIGNATURE_FILE_SIZE, signatureFormat } from '../encodings.js';
import { atMostOne, type Flags } from '../flags.js';
import { loadKey } from '../load-keys.js';
import {
  digestOf,
  entryNameOf,
  formatEntry,
  MAX_MANIFEST_SIZE,
  OutsideError,
  parseManifest,
  pathOfEntry,
} from '../manifest.js';
import { nameOf, STDIN } from '../names.js';
import { forEachFile, type Report, UsageError } from '../outcome.js';
import { readWithProgress } from '../progress.js';
import { checkInputs, identityOf, readSmall, statsOf } from '../reading.js';
import { framingOptions, schemeOf } from '../schemes.js';
import { checkOutput, refuseExisting, writeAtomically } from '../writing.js';

interface Signing {
  flags: Flags;
  suite: Suite;
  signer: Signer<AnySignOptions>;
  options: FramingOptions;
}

const base64 = (bytes: Uint8Array): string => Buffer.from(bytes).toString('base64');

const holdsSignature = async (path: string): Promise<boolean> =>
  inspect(binaryOf(await readSmall(path, MOST_REPAIRED))).kind === 'signature';
const holdsManifest = async (path: string): Promise<boolean> =>
  parseManifest(await readSmall(path, MAX_MANIFEST_SIZE)).length > 0 &&
  holdsSignature(`${path}.sig`);

/** Whether something at `path` is to be replaced. Without --force, that is only what `isOurs` knows
 * as our own earlier output. */
async function mayReplace(
  path: string,
  flags: Flags,
  isOurs?: (path: string) => Promise<boolean>,
): Promise<boolean> {
  if (flags.force || (statsOf(path)?.isFile() && (await isOurs?.(path).catch(() => false))))
    return true;
  refuseExisting(path);
  return false;
}

const earlierOutput = (flags: Flags): typeof holdsSignature | undefined =>
  flags.out === undefined && !flags.attached ? holdsSignature : undefined;

async function signedBytes(
  { flags, suite, signer, options }: Signing,
  file: string,
  format: string,
): Promise<[signature: Uint8Array, written: Uint8Array]> {
  if (!flags.attached) {
    const signature = await signer.signStream(readWithProgress(file, flags.quiet), options);
    return [signature, signature];
  }
  // What is written must stay within what verify reads.
  const room = MAX_SIGNATURE_FILE_SIZE / ({ hex: 2, base64: 4 / 3 }[format] ?? 1);
  const message = await readSmall(file, Math.floor(room) - 2048, '--attached');
  const signature = signer.sign(message, options);
  return [signature, attach(signature, message, suite)];
}

async function signFile(signing: Signing, file: string, out: string): Promise<Report> {
  const { flags, suite } = signing;
  const format = signatureFormat(flags, out);
  const [signature, written] = await signedBytes(signing, file, format);
  const data = encodePublic(written, format);
  const json = {
    scheme: suite.name,
    file,
    signatureFile: out === STDIN ? null : out,
    signature: base64(signature),
  };
  if (out === STDIN)
    return {
      lines: [],
      output: data,
      json: flags.attached && flags.json ? { ...json, signedMessage: base64(written) } : json,
    };
  // Asked again, since a file may have appeared during the read.
  writeAtomically([{ path: out, data, mode: 0o644 }], {
    force: flags.force,
    replace: await mayReplace(out, flags, earlierOutput(flags)),
  });
  return {
    lines: [
      `Signed ${nameOf(file)} with ${suite.name}: the ${flags.attached ? 'signed message' : 'signature'} is in ${nameOf(out)}`,
    ],
    json,
  };
}

async function signManifest(
  { flags, suite, signer, options }: Signing,
  files: string[],
  manifest: string,
): Promise<Report> {
  const located = files.map((given) => {
    const file = entryNameOf(manifest, given);
    try {
      return { file, path: pathOfEntry(manifest, file) };
    } catch (error) {
      throw error instanceof OutsideError ? new UsageError(error.message) : error;
    }
  });
  const entries = [];
  for (const { file, path } of located)
    entries.push({ file, sha256: await digestOf(path, flags.quiet) });
  const list = Buffer.from(entries.map(formatEntry).join(''));
  if (list.length > MAX_MANIFEST_SIZE)
    throw new Error(`the manifest would pass the limit of ${MAX_MANIFEST_SIZE} bytes`);
  const [signature, signatureFile] = [signer.sign(list, options), `${manifest}.sig`];
  const replace = [
    await mayReplace(manifest, flags, holdsManifest),
    await mayReplace(signatureFile, flags, holdsSignature),
  ].includes(true);
  writeAtomically(
    [
      { path: manifest, data: list, mode: 0o644 },
      { path: signatureFile, data: encodePublic(signature, signatureFormat(flags)), mode: 0o644 },
    ],
    { force: flags.force, replace },
  );
  return {
    lines: [
      `Listed ${entries.length} ${entries.length > 1 ? 'files' : 'file'} in ${nameOf(manifest)}, and signed that with ${suite.name} in ${nameOf(signatureFile)}`,
    ],
    json: {
      scheme: suite.name,
      manifest,
      signatureFile,
      signature: base64(signature),
      files: entries,
    },
  };
}

function checkUsage(flags: Flags, files: string[]): void {
  for (const other of ['out', 'attached', 'prehash', 'external-mu'] as const)
    atMostOne(flags, 'manifest', other);
  checkInputs([...files, flags.key]);
  signatureFormat(flags);
  if (new Set(files.map((file) => resolve(file))).size < files.length)
    throw new UsageError('one file is named twice');
  if (files.length > 1 && flags.out !== undefined)
    throw new UsageError('--out takes one file; each of several gets its own FILE.sig');
  if (
    (files.length > 1 || flags.manifest !== undefined) &&
    [...files, flags.manifest].includes(STDIN)
  )
    throw new UsageError('a manifest, or a list of files, takes names and not standard input');
}

export async function sign(flags: Flags, given: string[]): Promise<Report> {
  const files = given.length > 0 ? given : [STDIN];
  const { manifest } = flags;
  checkUsage(flags, files);
  const jobs = files.map((file) => ({
    file,
    out: flags.out ?? (file === STDIN ? STDIN : `${file}.${flags.attached ? 'signed' : 'sig'}`),
  }));
  const { suite, secretKey, label } = await loadKey(flags);
  if (!secretKey)
    throw new FalconError(
      'INVALID_KEY',
      `${label}: this is a public key, and signing needs the secret key`,
    );
  const signer = schemeOf(suite).signer(secretKey);
  secretKey.fill(0);
  try {
    const signing = { flags, suite, signer, options: framingOptions(flags, suite) };
    if (flags.attached && !suite.framing.hasAttachedForm)
      throw new UsageError(`${suite.name} has no --attached`);
    const inputs = new Set([...files, ...(flags.key ? [flags.key] : [])].map(identityOf));
    const outputs =
      manifest === undefined ? jobs.map(({ out }) => out) : [manifest, `${manifest}.sig`];
    for (const out of outputs.filter((path) => path !== STDIN)) {
      checkOutput(out, inputs);
      await mayReplace(out, flags, out === manifest ? holdsManifest : earlierOutput(flags));
    }
    if (manifest !== undefined) return await signManifest(signing, files, manifest);
    if (jobs.length === 1) return await signFile(signing, jobs[0].file, jobs[0].out);
    return await forEachFile(jobs, ({ file, out }) => signFile(signing, file, out));
  } finally {
    signer.dispose();
  }
}
