// verify: files with their signatures, signed messages, or a manifest and all that it lists.
import { quoted } from '../../text/codecs.js';
import { MAX_SIGNATURE_FILE_SIZE } from '../encodings.js';
import { atMostOne, type Flags } from '../flags.js';
import { type LoadedKey, loadTrustedKeys, thumbprintOfKey } from '../load-keys.js';
import {
  digestOf,
  type Entry,
  MAX_MANIFEST_SIZE,
  parseManifest,
  pathOfEntry,
} from '../manifest.js';
import { nameOf, STDIN } from '../names.js';
import { EXIT, forEachFile, type Report, reasonOf, UsageError } from '../outcome.js';
import { readWithProgress } from '../progress.js';
import { checkInputs, identityOf, readSmall, statsOf } from '../reading.js';
import { framingOptions } from '../schemes.js';
import { type Verdict, verifyAttached, verifyDetached } from '../verdicts.js';
import { checkOutput, refuseExisting, writeAtomically } from '../writing.js';

/** `namesKey` is false only for one file under the one key that the user has just named. */
function reportOf({ key, suite, reason }: Verdict, file: string, namesKey: boolean): Report {
  const json = { valid: !!key, scheme: suite.name, file };
  if (!key)
    return {
      status: EXIT.badSignature,
      lines: [`BAD signature on ${nameOf(file)}: ${reason}`],
      json: { ...json, reason },
    };
  if (!namesKey) return { lines: [`Good signature on ${nameOf(file)}`], json };
  const thumbprint = thumbprintOfKey(key);
  return {
    lines: [`Good signature on ${nameOf(file)} by ${key.label}, thumbprint ${thumbprint}`],
    json: { ...json, key: key.file, thumbprint },
  };
}

const signaturePathOf = (flags: Flags, file: string): string => flags.signature ?? `${file}.sig`;

async function verifyFile(
  keys: LoadedKey[],
  flags: Flags,
  file: string,
  namesKey: boolean,
): Promise<Report> {
  const path = flags.attached ? file : signaturePathOf(flags, file);
  if (flags.trusted && file.endsWith('.pub') && !statsOf(path))
    throw new Error(
      `${nameOf(path)} is missing; if ${nameOf(file)} is a key to trust, repeat --trusted before it`,
    );
  const stored = await readSmall(path, MAX_SIGNATURE_FILE_SIZE);
  if (!flags.attached)
    return reportOf(
      await verifyDetached(keys, flags, stored, path, readWithProgress(file, flags.quiet)),
      file,
      namesKey,
    );
  const { message, ...verdict } = verifyAttached(keys, flags, stored, path);
  const report = reportOf(verdict, file, namesKey);
  if (!message || flags.out === undefined) return report;
  if (flags.out === STDIN)
    return {
      ...report,
      output: message,
      json: flags.json ? { ...report.json, message: Buffer.from(message).toString('base64') } : {},
    };
  writeAtomically([{ path: flags.out, data: message, mode: 0o644 }], flags);
  return {
    lines: [...report.lines, `The message is in ${nameOf(flags.out)}`],
    json: { ...report.json, messageFile: flags.out },
  };
}

async function checkEntry(
  manifest: string,
  { file, sha256 }: Entry,
  quiet?: boolean,
): Promise<Report> {
  const valid = (await digestOf(pathOfEntry(manifest, file), quiet)) === sha256;
  const reason = 'it is not the file that was signed';
  return valid
    ? { lines: [`${quoted(file, 300)}: OK`], json: { valid, file } }
    : {
        status: EXIT.badSignature,
        lines: [`${quoted(file, 300)}: BAD, ${reason}`],
        json: { valid, file, reason },
      };
}

/** The list is read once, and no name in it is used until its signature has been found good. */
async function verifyManifest(keys: LoadedKey[], flags: Flags, manifest: string): Promise<Report> {
  const list = await readSmall(manifest, MAX_MANIFEST_SIZE, 'a manifest');
  const path = signaturePathOf(flags, manifest);
  const verdict = await verifyDetached(
    keys,
    flags,
    await readSmall(path, MAX_SIGNATURE_FILE_SIZE),
    path,
    new Blob([list as BlobPart]),
  );
  const signed = reportOf(verdict, manifest, true);
  if (!verdict.key) return signed;
  let entries: Entry[];
  try {
    entries = parseManifest(list);
  } catch (error) {
    throw new Error(`${nameOf(manifest)} is signed, but is not a manifest: ${reasonOf(error)}`);
  }
  const { status, lines, json } = await forEachFile(entries, (entry) =>
    checkEntry(manifest, entry, flags.quiet),
  );
  return {
    status,
    lines: [{ text: signed.lines[0] as string, status: EXIT.ok }, ...lines],
    json: { ...signed.json, valid: !status, ...json },
  };
}

function checkUsage(flags: Flags, files: string[]): void {
  const { signature, attached, manifest, out } = flags;
  atMostOne(flags, 'manifest', 'attached');
  if (attached && signature !== undefined)
    throw new UsageError('--attached takes the signed message as its file, and no --signature');
  if (!attached && signature === undefined && files.includes(STDIN))
    throw new UsageError('--signature is missing');
  if (files.length > 1 && manifest !== undefined)
    throw new UsageError('--manifest takes no file; for several keys, repeat --trusted');
  if (files.length > 1 && (signature ?? out) !== undefined)
    throw new UsageError('--signature and --out take one file; for several keys, repeat --trusted');
  if (out !== undefined && !attached)
    throw new UsageError('--out is for the message of --attached');
  const inputs = [...files, flags.key, signature, ...(flags.trusted ?? [])];
  checkInputs(inputs);
  if (out === undefined || out === STDIN) return;
  checkOutput(out, new Set(inputs.map((path) => path && identityOf(path))));
  if (!flags.force) refuseExisting(out);
}

export async function verify(flags: Flags, given: string[]): Promise<Report> {
  const { manifest } = flags;
  const files = manifest !== undefined ? [manifest, ...given] : given.length > 0 ? given : [STDIN];
  checkUsage(flags, files);
  const keys = await loadTrustedKeys(flags);
  for (const { suite } of keys) framingOptions(flags, suite);
  if (manifest !== undefined) return verifyManifest(keys, flags, manifest);
  if (files.length === 1) return verifyFile(keys, flags, files[0], flags.trusted !== undefined);
  const report = await forEachFile(
    files.map((file) => ({ file })),
    ({ file }) => verifyFile(keys, flags, file, true),
  );
  return { ...report, json: { valid: !report.status, ...report.json } };
}
