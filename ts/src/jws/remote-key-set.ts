// A JWK Set that an issuer publishes, and when to fetch it again.
import { checkOptions } from '../core/base/arguments.js';
import { FalconError } from '../core/base/errors.js';
import { type Download, download } from './download.js';
import type { KeySet } from './key-set.js';
import { seconds } from './seconds.js';

/** Times are in seconds. */
export interface RemoteKeySetOptions {
  /** How long a set is used before it is fetched again. 600 unless given. */
  maxAge?: number;
  /** The least time between requests that unknown keys or failures cause. 30 unless given. */
  cooldown?: number;
  /** For a request and its whole answer. 5 unless given. */
  timeout?: number;
  /** How long after `maxAge` the last good set serves while requests fail. 3,600 unless given. */
  maxStale?: number;
  /** In bytes. 1 MiB unless given. */
  maxSize?: number;
  headers?: Record<string, string> | Iterable<[string, string]>;
  /** In place of the platform's, as for a proxy. */
  fetch?: typeof fetch;
}

export interface RemoteKeySet {
  /** @internal Runs `check` on the set, and once more on a newer one if that could help. */
  readonly consult: (check: (keys: KeySet) => void, kid: string | undefined) => Promise<void>;
  /** Fetches the set now, as at start-up. Rejects with `KEY_SET_UNAVAILABLE`. */
  reload(): Promise<void>;
}

function addressOf(given: string | URL): URL {
  let url: URL | undefined;
  try {
    url = new URL(given);
  } catch {
    // The parser's own error would quote the text, which may hold a password.
  }
  if (url?.protocol !== 'https:' && url?.protocol !== 'http:')
    throw new TypeError('url must be an absolute https: or http: address');
  if (url.username || url.password)
    throw new TypeError('url must hold no credentials: use options.headers');
  return url;
}

/** A service that starts while its issuer is down should not wait out a whole cooldown. */
const PAUSE_WITHOUT_KEYS = 1;

/** A clock that was set back must not make a set young again. */
const secondsSince = (time: number): number => Math.abs(Date.now() - time) / 1000;

/**
 * Keys from an address, which is the only one that is ever fetched. Nothing is fetched until the
 * first token. Make one for each issuer, and keep it.
 *
 * @example
 * const keys = createRemoteKeySet('https://issuer.example/.well-known/jwks.json');
 * const { payload } = await verifyJwt(token, keys, { issuer: 'https://issuer.example' });
 * @throws A `TypeError` for a bad address or option.
 */
export function createRemoteKeySet(
  url: string | URL,
  options: RemoteKeySetOptions = {},
): RemoteKeySet {
  checkOptions(options, [
    'maxAge',
    'cooldown',
    'timeout',
    'maxStale',
    'maxSize',
    'headers',
    'fetch',
  ]);
  const {
    maxAge = 600,
    cooldown = 30,
    timeout = 5,
    maxStale = 3600,
    maxSize = 1 << 20,
    headers = {},
    fetch: request = (...args) => fetch(...args),
  } = options;
  for (const [name, value] of Object.entries({ maxAge, cooldown, timeout, maxStale }))
    seconds(value, name);
  if (!Number.isInteger(maxSize) || maxSize < 1)
    throw new TypeError('options.maxSize must be a number of bytes');
  if (typeof request !== 'function') throw new TypeError('options.fetch must be a function');
  const settings: Download = {
    url: addressOf(url),
    timeout,
    maxSize,
    headers:
      Symbol.iterator in headers
        ? Object.fromEntries(headers as Iterable<[string, string]>)
        : { ...headers },
    fetch: request,
  };

  let good: { keys: KeySet; at: number } | undefined;
  let last: { at: number; failure?: unknown } = { at: Number.NEGATIVE_INFINITY };
  let inFlight: Promise<void> | undefined;

  /** It never rejects: `last` has the outcome. */
  function refresh(): Promise<void> {
    inFlight ??= download(settings)
      .then(
        (keys) => {
          good = { keys, at: Date.now() };
          last = { at: good.at };
        },
        (failure) => {
          last = { at: Date.now(), failure };
        },
      )
      .finally(() => {
        inFlight = undefined;
      });
    return inFlight;
  }

  const youngerThan = (age: number): KeySet | undefined =>
    good && secondsSince(good.at) < age ? good.keys : undefined;

  async function current(): Promise<KeySet> {
    const [fresh, stale] = [youngerThan(maxAge), youngerThan(maxAge + maxStale)];
    if (fresh) return fresh;
    if (
      !last.failure ||
      secondsSince(last.at) >= (stale ? cooldown : Math.min(cooldown, PAUSE_WITHOUT_KEYS))
    )
      refresh();
    // Once an outage is known, tokens do not wait for each new try.
    if (last.failure && stale) return stale;
    await inFlight;
    const keys = last.failure ? youngerThan(maxAge + maxStale) : good?.keys;
    if (!keys) throw last.failure;
    return keys;
  }

  return {
    async consult(check, kid) {
      const keys = await current();
      try {
        check(keys);
      } catch (error) {
        // With no kid, any failure may mean that the issuer has a new key.
        const isUnknown =
          error instanceof FalconError && (kid === undefined || error.code === 'TOKEN_KEY_UNKNOWN');
        if (!isUnknown) throw error;
        await (secondsSince(last.at) >= cooldown ? refresh() : inFlight);
        if (last.failure instanceof Error && error.code === 'TOKEN_KEY_UNKNOWN')
          throw new FalconError(error.code, `${error.message}; ${last.failure.message}`, {
            cause: last.failure,
          });
        if (!good || good.keys === keys) throw error;
        check(good.keys);
      }
    },
    async reload() {
      await refresh();
      if (last.failure) throw last.failure;
    },
  };
}
