import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { delimiter } from 'node:path';
import { falcon512 } from 'falcon-simd';
import { type FalconKey, importKey } from 'falcon-simd/keys';

export interface Settings {
  host: string;
  port: number;
  bearerToken: string;
  /** The first signs. The others are only published, while their tokens last. */
  keys: FalconKey[];
  issuer: string;
  lifetime: number;
  workers: number | undefined;
  maxPending: number;
  maxPendingBytes: number;
  /** Seconds that a client has to send its whole request. */
  requestTimeout: number;
}

function wholeNumber(name: string, least: number): number | undefined {
  const text = process.env[name];
  if (text === undefined) return undefined;
  if (!/^\d+$/.test(text) || Number(text) < least)
    throw new Error(`${name} must be a whole number, ${least} or more`);
  return Number(text);
}

/** With neither a key nor a bearer token, it makes both, for a trial on loopback. */
export function readSettings(): Settings {
  const {
    HOST = '127.0.0.1',
    KEY_FILES,
    BEARER_TOKEN,
    ISSUER = 'falcon-simd-example',
  } = process.env;
  const isTrial = KEY_FILES === undefined && BEARER_TOKEN === undefined && HOST === '127.0.0.1';
  const bearerToken = isTrial ? randomBytes(24).toString('base64url') : BEARER_TOKEN;
  if (!bearerToken || bearerToken.length < 16)
    throw new Error('set BEARER_TOKEN to a secret of 16 characters or more');
  const keys = isTrial
    ? [importKey(falcon512.keygen().secretKey)]
    : (KEY_FILES?.split(delimiter).map((path) => importKey(readFileSync(path))) ?? []);
  if (!keys[0]?.secretKey)
    throw new Error(
      'set KEY_FILES to a secret key, as made by: npx falcon-simd keygen --out service',
    );
  if (isTrial) console.log(`A trial run, with a throwaway key. Its bearer token is ${bearerToken}`);
  return {
    host: HOST,
    port: wholeNumber('PORT', 0) ?? 8080,
    bearerToken,
    keys,
    issuer: ISSUER,
    lifetime: wholeNumber('LIFETIME_SECONDS', 1) ?? 300,
    workers: wholeNumber('WORKERS', 1),
    maxPending: wholeNumber('MAX_PENDING', 1) ?? 1024,
    maxPendingBytes: wholeNumber('MAX_PENDING_BYTES', 1) ?? 2 ** 21,
    requestTimeout: wholeNumber('REQUEST_SECONDS', 1) ?? 10,
  };
}
