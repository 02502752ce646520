// No check of a token vanishes, and what is checked is what is signed.
import { falcon512, falcon512padded } from 'falcon-simd';
import { createKeySet, decodeHeader, MAX_KEYS_TRIED, signJwt, verifyJwt } from 'falcon-simd/jws';
import { exportKey, importKey } from 'falcon-simd/keys';
import { decodeJwt } from 'jose';
import { expect, test } from 'vitest';
import { run } from '../../tools/process.ts';
import { range, utf8 } from '../support/bytes.ts';
import { keysOf } from '../support/schemes.ts';

const keys = keysOf(falcon512);
const [privateJwk, publicJwk] = [keys, { publicKey: keys.publicKey }].map((key) =>
  exportKey(key, 'jwk'),
);
const codeOf = (promise) =>
  promise.then(
    () => 'ok',
    (error) => error.code ?? error.name,
  );

test('claims are serialised once', async () => {
  class User {
    sub = 'alice';
    password = 'hidden';
    toJSON = () => ({ sub: this.sub });
  }
  let reads = 0;
  const shifting = {
    get sub() {
      return reads++ ? 7 : 'alice';
    },
  };
  for (const claims of [new User(), { toJSON: () => ({ sub: 'alice' }) }, shifting])
    expect(decodeJwt(await signJwt(claims, keys, { expiresIn: 5, now: 10 }))).toEqual({
      sub: 'alice',
      iat: 10,
      exp: 15,
    });
});

test.for([
  [{}, { header: { toJSON: () => ({ alg: 'none' }) } }],
  [{ toJSON: () => ({ exp: 'never' }) }, {}],
  [{ toJSON: () => [1] }, {}],
  [{ exp: () => 5 }, {}],
  [{ exp: Number.NaN }, {}],
])('a value that JSON would change is refused: %#', async ([claims, options]) =>
  expect(await codeOf(signJwt(claims, keys, options))).toBe('TypeError'),
);

test('it signs no nesting that it would refuse', async () => {
  const outcomes = [];
  for (const depth of range(8, 28)) {
    const claims = range(depth).reduce((inner) => ({ inner }), {});
    outcomes.push(await codeOf(signJwt(claims, keys).then((token) => verifyJwt(token, keys))));
  }
  expect(new Set(outcomes)).toEqual(new Set(['ok', 'INVALID_LENGTH']));
});

test.for([
  [{ requiredClaims: ['', 'exp'] }, 'TOKEN_CLAIM'],
  [{ requiredClaims: ['toString'] }, 'TOKEN_CLAIM'],
  [{ subject: 'alice', typ: 'application/AT+JWT', maxTokenAge: 60 }, 'ok'],
  [{ subject: '' }, 'TOKEN_CLAIM'],
  [{ typ: 'JWT' }, 'TOKEN_CLAIM'],
  [{ typ: '' }, 'TOKEN_CLAIM'],
  [{ maxTokenAge: 59 }, 'TOKEN_EXPIRED'],
  [{ maxTokenAge: 0 }, 'TOKEN_EXPIRED'],
  [{ maxTokenAge: 59, clockTolerance: 1 }, 'ok'],
  [{ maxTokenAge: 60, now: 99 }, 'TOKEN_NOT_YET_VALID'],
  [{ maxTokenAge: '1h' }, 'TypeError'],
  [{ subject: null }, 'TypeError'],
])('%j gives %s', async ([options, code]) => {
  const token = await signJwt({ sub: 'alice', iat: 100 }, keys, { header: { typ: 'at+jwt' } });
  expect(await codeOf(verifyJwt(token, keys, { now: 160, ...options }))).toBe(code);
});

test('maxTokenAge needs iat', async () =>
  expect(await codeOf(verifyJwt(await signJwt({}, keys), keys, { maxTokenAge: 1e12 }))).toBe(
    'TOKEN_CLAIM',
  ));

test('a token without a kid outlives a rotation, up to the stated number of keys', async () => {
  const token = await signJwt({}, importKey(exportKey(keys, 'pem')));
  const others = range(MAX_KEYS_TRIED).map((i) => keysOf(falcon512, i));
  expect(decodeHeader(token)).toEqual({ alg: 'Falcon-512', typ: 'JWT' });
  const sets = [[...others.slice(1), keys], others, [...others, keys]];
  expect(await Promise.all(sets.map((set) => codeOf(verifyJwt(token, createKeySet(set)))))).toEqual(
    ['ok', 'INVALID_SIGNATURE', 'TOKEN_KEY_UNKNOWN'],
  );
});

test('a bad member of a published set spoils only itself', async () => {
  const bad = [
    null,
    7,
    { kty: 'RSA' },
    ...[null, 7, {}].map((kid) => ({
      ...exportKey({ publicKey: keysOf(falcon512, 1).publicKey }, 'jwk'),
      kid,
    })),
  ];
  expect(
    await codeOf(
      verifyJwt(await signJwt({}, privateJwk), createKeySet({ keys: [...bad, publicJwk] })),
    ),
  ).toBe('ok');
});

test.for([{ use: 'enc' }, { key_ops: ['verify'] }, { key_ops: 'sign' }])(
  'a JWK with %j does not sign',
  async (marks) =>
    expect(await codeOf(signJwt({}, { ...privateJwk, ...marks }))).toBe(
      marks.key_ops === 'sign' ? 'KEY_FILE_MALFORMED' : 'INVALID_KEY',
    ),
);

test("the draft's name needs the header byte", () => {
  const pub = Buffer.from(keys.publicKey.subarray(1)).toString('base64url');
  expect(() => importKey({ kty: 'AKP', alg: 'FN-DSA-512', pub })).toThrow(
    expect.objectContaining({ name: 'FalconError' }),
  );
});

test.for(['Falcon512', 'FALCON512'])(
  'the name %s serves only when the caller puts it on the key',
  async (alg) => {
    const signed = [{ alg }, { sub: 'robot' }]
      .map((part) => Buffer.from(JSON.stringify(part)).toString('base64url'))
      .join('.');
    const token = `${signed}.${Buffer.from(falcon512padded.sign(utf8(signed), keys.secretKey)).toString('base64url')}`;
    const key = { publicKey: keys.publicKey };
    expect([
      await codeOf(verifyJwt(token, key)),
      await codeOf(verifyJwt(token, { ...key, alg })),
    ]).toEqual(['TOKEN_ALGORITHM', 'ok']);
  },
);

test('a resolver chooses the key, and cannot change the header', async () => {
  const token = await signJwt({}, keys, { kid: 'one' });
  const resolver = async (header) => {
    const found = { one: keys }[header.kid];
    header.kid = 'changed';
    return found;
  };
  expect((await verifyJwt(token, resolver)).header.kid).toBe('one');
  expect(await codeOf(verifyJwt(await signJwt({}, keys, { kid: 'two' }), resolver))).toBe(
    'TOKEN_KEY_UNKNOWN',
  );
});

test('input past a limit is refused under a 256 MB heap', async () => {
  const script = `import { falcon512 } from 'falcon-simd'; import { signJwt, signJws, verifyJwt } from 'falcon-simd/jws';
    const keys = falcon512.keygen(), text = '語'.repeat(3e7);
    const head = Buffer.from(JSON.stringify({ alg: 'Falcon-512', a: 'é'.repeat(38e4) })).toString('base64url');
    for (const call of [signJwt({ text }, keys), signJwt({ many: Array(1e3).fill(text) }, keys), signJwt({ holes: Array(1e9) }, keys),
      signJwt({}, keys, { header: { text } }), signJws(new Uint8Array(1e9), keys), verifyJwt(text, keys), verifyJwt(head + '.e30.AA', keys)].map((one) => one.catch((error) => error.code)))
      console.log(await call);`;
  expect(
    `${await run([process.execPath, '--max-old-space-size=256', '--input-type=module', '-e', script])}`
      .trim()
      .split('\n'),
  ).toEqual([...Array(5).fill('INVALID_LENGTH'), 'TOKEN_MALFORMED', 'INVALID_SIGNATURE']);
});

test('a claim whose toJSON gives nothing does not vanish', async () => {
  await expect(signJwt({ exp: { toJSON() {} } }, keysOf(falcon512))).rejects.toThrow(
    'claims.exp has the wrong type',
  );
});
