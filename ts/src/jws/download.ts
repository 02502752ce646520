// Fetches one JWK Set, within a time and a size.
import { FalconError } from '../core/base/errors.js';
import { readSource } from '../core/base/source.js';
import { fromUtf8, quoted } from '../text/codecs.js';
import { parseJsonObject } from '../text/json.js';
import { createKeySet, type KeySet } from './key-set.js';

export interface Download {
  url: URL;
  /** In seconds, for the whole exchange. */
  timeout: number;
  maxSize: number;
  headers: Record<string, string>;
  fetch: typeof fetch;
}

/** A reason of ours. Other errors' messages may hold the address's query or a header. */
class Refusal extends Error {}

async function bodyOf(
  { url, headers, maxSize, fetch: request }: Download,
  signal: AbortSignal,
): Promise<Uint8Array> {
  const response = await request(url.href, {
    redirect: 'manual',
    signal,
    headers: { accept: 'application/jwk-set+json, application/json', ...headers },
  });
  if (
    response.type === 'opaqueredirect' ||
    response.redirected ||
    (response.status >= 300 && response.status < 400)
  )
    throw new Refusal('it redirects, and no redirect is followed');
  if (response.status !== 200 || !response.body)
    throw new Refusal(`its status is ${response.status}`);
  const pieces: Uint8Array[] = [];
  let size = 0;
  await readSource(response.body, { signal }, (piece) => {
    size += piece.length;
    if (size > maxSize) throw new Refusal(`it is larger than the limit of ${maxSize} bytes`);
    pieces.push(piece.slice());
  });
  return new Uint8Array(await new Blob(pieces as BlobPart[]).arrayBuffer());
}

function keySetOf(body: Uint8Array): KeySet {
  const json = parseJsonObject(fromUtf8(body).replace(/^\ufeff/, ''));
  if (typeof json === 'string') throw new Refusal(`it ${json}`);
  if (!Array.isArray(json.keys)) throw new Refusal('it is JSON, but has no array "keys"');
  // An empty set, or one of other algorithms, is the issuer's word that our keys are withdrawn.
  if (json.keys.length > 0 && !json.keys.some((key) => typeof key?.kty === 'string'))
    throw new Refusal('none of its "keys" is a JWK');
  return createKeySet({ keys: json.keys });
}

export async function download(settings: Download): Promise<KeySet> {
  const { url, timeout } = settings;
  const stopper = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  // A fetch of the caller's own may ignore the signal.
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(
      () => reject(new Refusal(`it did not answer within ${timeout} seconds`)),
      Math.min(1000 * timeout, 2 ** 31 - 1),
    );
  });
  try {
    return keySetOf(await Promise.race([bodyOf(settings, stopper.signal), late]));
  } catch (cause) {
    const code = Object(Object(cause).cause).code;
    const why =
      cause instanceof Refusal
        ? cause.message
        : cause instanceof URIError
          ? 'it is not UTF-8'
          : `the request failed${code ? ` with ${quoted(code)}` : ''}`;
    throw new FalconError(
      'KEY_SET_UNAVAILABLE',
      `cannot get the key set at ${quoted(url.origin + url.pathname, 200)}: ${why}`,
    );
  } finally {
    clearTimeout(timer);
    stopper.abort();
  }
}
