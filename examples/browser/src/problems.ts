// What the page says when something fails. It shows no text of an exception but its own.
import { FalconError, type FalconErrorCode } from 'falcon-simd';

/** A sentence for the person at the page. */
export class Problem extends Error {}

const SENTENCES: Partial<Record<FalconErrorCode, string>> = {
  INVALID_KEY: 'This key is damaged, or is not a Falcon key.',
  KEY_FILE_MALFORMED: 'This is not a Falcon key file, or it is damaged.',
  KEY_FILE_TOO_LARGE: 'This file is too large to be a key.',
  KEY_AMBIGUOUS: 'This file holds several keys. Give a file with one.',
  KEY_ENCRYPTED: "This is an encrypted secret key. To verify, use the signer's public key.",
  KEY_PASSPHRASE: 'That passphrase does not open this key.',
  KEY_DAMAGED: 'This key file is damaged.',
  KEY_MISMATCH: 'The two halves of this key do not belong together.',
  KEY_UNSUPPORTED: 'This page cannot use this kind of key.',
  INVALID_LENGTH: 'The file changed while it was being read. Choose it again.',
  ENGINE_UNAVAILABLE: 'This browser cannot run the page. Try a newer one.',
  WORKER_FAILED: 'The page could not start its background work. Reload it, and try again.',
  NO_RANDOMNESS: 'This browser gives no secure random numbers, so it cannot sign.',
};

export function explain(error: unknown): string {
  if (error instanceof Problem) return error.message;
  if (error instanceof FalconError)
    return SENTENCES[error.code] ?? 'That did not work. Reload the page, and try again.';
  return 'That could not be read. If it is a folder, or a file that has moved or changed, choose the file again.';
}
