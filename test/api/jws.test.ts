import { falcon512, falcon512ct, falcon512padded, falcon1024 } from 'falcon-simd';
import { falcon512buff } from 'falcon-simd/buff';
import {
  createKeySet,
  MAX_TOKEN_SIZE,
  signJws,
  signJwt,
  verifyJws,
  verifyJwt,
} from 'falcon-simd/jws';
import { exportKey, thumbprint } from 'falcon-simd/keys';
import { decodeJwt, decodeProtectedHeader } from 'jose';
import { describe, expect, test } from 'vitest';
import { seeded, utf8 } from '../support/bytes.ts';
import { keysOf } from '../support/schemes.ts';

const keys = keysOf(falcon512);
const large = keysOf(falcon1024);
const signer = falcon512.signer(keys.secretKey);
const encode = (value) =>
  Buffer.from(
    value instanceof Uint8Array || typeof value === 'string' ? value : JSON.stringify(value),
  ).toString('base64url');

/** A token with a good signature on any header and payload. */
function forge(header, payload = {}, scheme = falcon512) {
  const signed = `${encode(header)}.${encode(payload)}`;
  return `${signed}.${encode(scheme.sign(utf8(signed), keys.secretKey, { entropy: seeded('entropy', 32) }))}`;
}
const alg = 'Falcon-512';
const codeOf = (promise) =>
  promise.then(
    () => 'ok',
    (error) => error.code ?? error.name,
  );

describe('JWS', () => {
  test.for([
    [signer, keys],
    [keys, signer],
    [falcon512padded.signer(keys.secretKey), exportKey(keys, 'jwk')],
    [large, { publicKey: large.publicKey }],
  ])('signs the signing input itself: %#', async ([signing, verifying]) => {
    const payload = seeded('payload', 100);
    const token = await signJws(payload, signing, { kid: 'ключ', header: { cty: 'bytes' } });
    const { header, payload: opened } = await verifyJws(token, verifying);
    expect([header, opened]).toEqual([decodeProtectedHeader(token), payload]);
    const [scheme, { publicKey }] = signing === large ? [falcon1024, large] : [falcon512, keys];
    expect(header).toEqual({
      alg: scheme.name.replace('falcon', 'Falcon-'),
      kid: 'ключ',
      cty: 'bytes',
    });
    expect(
      scheme.verify(
        Buffer.from(token.split('.')[2], 'base64url'),
        utf8(token.split('.', 2).join('.')),
        publicKey,
      ),
    ).toBe(true);
  });

  const good = forge({ alg });
  const [head, body, signature] = good.split('.');
  test.for([
    ['TOKEN_ALGORITHM', 'none', `${encode({ alg: 'none' })}.${body}.`],
    ...['HS256', 'Falcon-1024', 'FN-DSA-512', 'falcon-512', undefined, [alg]].map((name) => [
      'TOKEN_ALGORITHM',
      String(name),
      forge({ alg: name }),
    ]),
    ...[['exp'], [], 'b64', null].map((crit) => ['TOKEN_CRITICAL', 'crit', forge({ alg, crit })]),
    ['TOKEN_MALFORMED', 'two parts', `${head}.${body}`],
    ['TOKEN_MALFORMED', 'four parts', `${good}.`],
    ['TOKEN_MALFORMED', 'padding', `${head}.${body}=.${signature}`],
    ['TOKEN_MALFORMED', 'spare bits', `${head}.e31.${signature}`],
    ['TOKEN_MALFORMED', 'the other alphabet', good.replaceAll('-', '+')],
    ['TOKEN_MALFORMED', 'white space', `${good}\n`],
    ['TOKEN_MALFORMED', 'a header that is no object', forge([alg])],
    [
      'TOKEN_MALFORMED',
      'a header that is not UTF-8',
      forge(Buffer.from(`{"alg":"${alg}","x":"\xff"}`, 'latin1')),
    ],
    ['TOKEN_MALFORMED', 'a kid that is no string', forge({ alg, kid: 5 })],
    ['TOKEN_MALFORMED', 'too long', 'A'.repeat(MAX_TOKEN_SIZE + 1)],
    ['INVALID_SIGNATURE', 'another payload', `${head}.${encode({ admin: true })}.${signature}`],
    ['INVALID_SIGNATURE', 'a second encoding', forge({ alg }, {}, falcon512padded)],
    ['TypeError', 'no string', utf8(good)],
    ['ok', 'nothing wrong', good],
  ])('gives %s for %s', async ([code, , token]) =>
    expect(await codeOf(verifyJws(token, keys))).toBe(code),
  );

  test("ignores a key in the token's header", async () => {
    const stranger = keysOf(falcon512, 'other');
    const token = await signJws(utf8('x'), stranger, {
      header: { jwk: exportKey({ publicKey: stranger.publicKey }, 'jwk') },
    });
    expect(await codeOf(verifyJws(token, keys))).toBe('INVALID_SIGNATURE');
  });

  test('uses an FN-DSA name only when the key says so, and then takes both lengths', async () => {
    const named = { ...keys, alg: 'FN-DSA-512' };
    const tokens = [
      await signJws(utf8('x'), keys, { alg: named.alg }),
      ...[falcon512padded, falcon512ct].map((scheme) => forge({ alg: named.alg }, {}, scheme)),
      good,
    ];
    expect(await Promise.all(tokens.map((token) => codeOf(verifyJws(token, named))))).toEqual([
      'ok',
      'ok',
      'INVALID_SIGNATURE',
      'TOKEN_ALGORITHM',
    ]);
  });

  test("signs with a JWK's own alg and kid", async () => {
    const jwk = exportKey(keys, 'jwk', { alg: 'FN-DSA-512', kid: 'a' });
    expect((await verifyJws(await signJws(utf8('x'), jwk), jwk)).header).toEqual({
      alg: 'FN-DSA-512',
      kid: 'a',
    });
  });

  test('refuses claims options, and keys that are not for verifying', async () => {
    await expect(verifyJws(good, keys, { issuer: 'x' })).rejects.toThrow('unsupported option');
    await expect(verifyJws(good, keys.publicKey)).rejects.toThrow('{ publicKey }');
    await expect(verifyJws(good, { ...exportKey(keys, 'jwk'), use: 'enc' })).rejects.toThrow(
      'forbids',
    );
  });

  test('refuses to sign what it would not verify', async () => {
    const attempts = [
      [{ publicKey: keys.publicKey }],
      [falcon512buff.signer(keys.secretKey)],
      [signer, { alg: 'none' }],
      [signer, { header: { alg: 'none' } }],
      [signer, { header: { crit: ['x'] } }],
    ];
    for (const [key, options] of attempts)
      await expect(signJws(utf8('x'), key, options)).rejects.toThrow(TypeError);
  });

  test("keeps a token's text out of terminals", async () => {
    await expect(verifyJws(forge({ alg: '\x1b[2J\x9b\u202e' }), keys)).rejects.toThrow(/^[ -~]+$/);
  });
});

describe('JWT', () => {
  test('carries its claims, and sets its times', async () => {
    const token = await signJwt({ sub: 'Zoë 🦅', aud: ['a', 'b'] }, signer, {
      expiresIn: 60,
      now: 1000,
    });
    const claims = { sub: 'Zoë 🦅', aud: ['a', 'b'], iat: 1000, exp: 1060 };
    expect(await verifyJwt(token, keys, { audience: 'b', now: 1059 })).toEqual({
      header: { alg, typ: 'JWT' },
      payload: claims,
    });
    expect(decodeJwt(token)).toEqual(claims);
    expect(await codeOf(verifyJwt(token, keys, { audience: 'b' }))).toBe('TOKEN_EXPIRED');
    expect(await codeOf(verifyJwt(await signJwt({}, signer, { expiresIn: 600 }), keys))).toBe('ok');
  });

  test.for([
    [{ exp: 100 }, {}, 'TOKEN_EXPIRED'],
    [{ exp: 0 }, {}, 'TOKEN_EXPIRED'],
    [{ exp: 96 }, { clockTolerance: 5 }, 'ok'],
    [{ exp: 95 }, { clockTolerance: 5 }, 'TOKEN_EXPIRED'],
    [{ nbf: 100 }, {}, 'ok'],
    [{ nbf: 101 }, {}, 'TOKEN_NOT_YET_VALID'],
    [{ nbf: 105 }, { clockTolerance: 5 }, 'ok'],
    [{ exp: '200' }, {}, 'TOKEN_CLAIM'],
    [{ exp: null }, {}, 'TOKEN_CLAIM'],
    ['{"exp":1e999}', {}, 'TOKEN_CLAIM'],
    [{ iss: 'a' }, { issuer: ['b', 'a'] }, 'ok'],
    [{ iss: 'a' }, { issuer: 'abc' }, 'TOKEN_CLAIM'],
    [{}, { issuer: 'a' }, 'TOKEN_CLAIM'],
    [{ aud: 'a' }, { audience: 'a' }, 'ok'],
    [{ aud: ['b'] }, { audience: 'a' }, 'TOKEN_CLAIM'],
    [{ aud: 'a' }, {}, 'TOKEN_CLAIM'],
    [{}, { audience: 'a' }, 'TOKEN_CLAIM'],
    [{}, { requiredClaims: ['exp'] }, 'TOKEN_CLAIM'],
    [[], {}, 'TOKEN_MALFORMED'],
    [{}, { clockTolerance: Number.NaN }, 'TypeError'],
    [{}, { audiences: 'a' }, 'TypeError'],
  ])('%j with %o gives %s', async ([claims, options, code]) => {
    expect(await codeOf(verifyJwt(forge({ alg }, claims), keys, { now: 100, ...options }))).toBe(
      code,
    );
  });

  test('refuses to sign mistyped times', async () => {
    for (const [claims, options] of [
      [{ exp: new Date() }],
      [{}, { expiresIn: '1h' }],
      [{ exp: 1 }, { expiresIn: 1 }],
    ]) {
      await expect(signJwt(claims, signer, options)).rejects.toThrow(TypeError);
    }
  });
});

describe('key sets', () => {
  const set = createKeySet([{ ...keys, kid: 'old' }, large]);

  test('pick by kid, and publish no secret', async () => {
    const published = JSON.parse(JSON.stringify(set));
    expect(published.keys.map(Object.keys)).toEqual(Array(2).fill(['kty', 'alg', 'kid', 'pub']));
    const fetched = createKeySet({
      keys: [
        { kty: 'RSA', kid: 'old' },
        { ...published.keys[0], pub: '_'.repeat(1196) },
        { ...published.keys[0], use: 'enc' },
        ...published.keys,
      ],
    });
    const tries = [
      [keys, 'old'],
      [large, thumbprint(large)],
      [large, 'old'],
      [keys, '__proto__'],
      [keys, undefined],
    ];
    const codes = tries.map(async ([key, kid]) =>
      codeOf(verifyJwt(await signJwt({}, key, { kid }), fetched)),
    );
    expect(await Promise.all(codes)).toEqual([
      'ok',
      'ok',
      'TOKEN_ALGORITHM',
      'TOKEN_KEY_UNKNOWN',
      'ok',
    ]);
  });

  test('of one key need no kid, and refuse a kid twice', async () => {
    expect(await codeOf(verifyJws(forge({ alg }), createKeySet([keys])))).toBe('ok');
    expect(() => createKeySet([keys, keys])).toThrow('two keys have the kid');
  });
});
