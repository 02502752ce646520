// A key set on a loopback server that rotates, stalls and returns rubbish.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { falcon512 } from 'falcon-simd';
import { createKeySet, createRemoteKeySet, signJwt, verifyJwt } from 'falcon-simd/jws';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { range } from '../support/bytes.ts';
import { keysOf } from '../support/schemes.ts';

const [old, next] = ['old', 'next'].map((kid) => ({ ...keysOf(falcon512, kid), kid }));
const [oldToken, nextToken] = await Promise.all([old, next].map((key) => signJwt({}, key)));
const publishing =
  (...keys) =>
  (response) =>
    response.end(JSON.stringify(createKeySet(keys)));
const down = (response) => response.writeHead(503).end();

let [server, url, answer, requests] = [undefined, '', undefined, []];

beforeEach(async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  [answer, requests] = [publishing(old), []];
  server = createServer((request, response) => {
    requests.push(request.url);
    answer(response);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  url = `http://127.0.0.1:${server.address().port}/keys`;
});
afterEach(() => {
  vi.useRealTimers();
  server.close().closeAllConnections();
});

const wait = (seconds) => vi.setSystemTime(Date.now() + 1000 * seconds);
const outcome = (token, keys) =>
  verifyJwt(token, keys).then(
    () => 'ok',
    ({ code }) => code,
  );
const outcomes = async (token, keys) => [
  ...new Set(await Promise.all(range(20).map(() => outcome(token, keys)))),
  requests.length,
];

test('has one request in flight, a cache, and a cooldown for unknown keys', async () => {
  const keys = createRemoteKeySet(url);
  expect(await outcomes(oldToken, keys)).toEqual(['ok', 1]);
  answer = publishing(next, old);
  wait(29);
  expect(await outcomes(nextToken, keys)).toEqual(['TOKEN_KEY_UNKNOWN', 1]);
  wait(1);
  expect(await outcomes(nextToken, keys)).toEqual(['ok', 2]);
  answer = publishing(next);
  wait(599);
  expect(await outcomes(oldToken, keys)).toEqual(['ok', 2]);
  wait(1);
  expect(await outcomes(oldToken, keys)).toEqual(['TOKEN_KEY_UNKNOWN', 3]);
});

test('finds a new key for a token without a kid', async () => {
  const keys = createRemoteKeySet(url);
  await keys.reload();
  answer = publishing(old, next);
  wait(30);
  expect(await outcomes(await signJwt({}, { secretKey: next.secretKey }), keys)).toEqual(['ok', 2]);
});

test('keeps its last good keys through a short outage, and not through a long one', async () => {
  const keys = createRemoteKeySet(url);
  await keys.reload();
  answer = down;
  wait(601);
  expect([await outcomes(oldToken, keys), await outcomes(oldToken, keys)]).toEqual([
    ['ok', 2],
    ['ok', 2],
  ]);
  wait(3600);
  expect(await outcomes(oldToken, keys)).toEqual(['KEY_SET_UNAVAILABLE', 3]);
  answer = publishing(old);
  wait(1);
  expect(await outcomes(oldToken, keys)).toEqual(['ok', 4]);
});

test.for([
  ['did not answer', () => {}],
  ['did not answer', (response) => response.write('{"keys":')],
  ['redirects', (response) => response.writeHead(302, { location: '/elsewhere' }).end()],
  ['status is 503', down],
  ['JSON', (response) => response.end('<html>')],
  ['no array', (response) => response.end('{"keys":7}')],
  ['UTF-8', (response) => response.end(Buffer.from([0xff, 0xfe, 0x7b]))],
  ['larger than', (response) => response.write(' '.repeat(2 << 20))],
  ['request failed', (response) => response.destroy()],
])('says "%s", and keeps what it had: %#', async ([reason, rubbish]) => {
  const keys = createRemoteKeySet(`${url}?key=hidden`, {
    timeout: reason === 'did not answer' ? 2 : 60,
  });
  await keys.reload();
  answer = rubbish;
  const error = await keys.reload().catch((failure) => failure);
  expect([error.code, error.message, error.message.includes('hidden')]).toEqual([
    'KEY_SET_UNAVAILABLE',
    expect.stringContaining(reason),
    false,
  ]);
  expect([await outcome(oldToken, keys), requests]).toEqual([
    'ok',
    Array(2).fill('/keys?key=hidden'),
  ]);
});

test('takes no address and no key from a token', async () => {
  const header = {
    jku: `${url}/jku`,
    x5u: `${url}/x5u`,
    jwk: createKeySet([next]).toJSON().keys[0],
  };
  const token = await signJwt({ iss: `${url}/iss` }, next, { header });
  expect([
    await outcome(token, createRemoteKeySet(url, { cooldown: 0 })),
    new Set(requests),
  ]).toEqual(['TOKEN_KEY_UNKNOWN', new Set(['/keys'])]);
});

test('refuses a bad address or option at once', () => {
  for (const args of [
    ['keys.json'],
    ['file:///keys.json'],
    [url.replace('//', '//user:word@')],
    [url, { timeout: -1 }],
    [url, { cacheMaxAge: 1 }],
  ])
    expect(() => createRemoteKeySet(...args)).toThrow(TypeError);
});

test('a list of no JWKs is an outage, which an unknown kid names, but an empty list withdraws', async () => {
  const keys = createRemoteKeySet(url);
  await keys.reload();
  answer = (response) => response.end('{"keys":["rubbish",7]}');
  wait(601);
  expect(await outcome(oldToken, keys)).toBe('ok');
  await expect(verifyJwt(nextToken, keys)).rejects.toMatchObject({
    code: 'TOKEN_KEY_UNKNOWN',
    cause: { code: 'KEY_SET_UNAVAILABLE' },
  });
  answer = publishing();
  await keys.reload();
  expect(await outcome(oldToken, keys)).toBe('TOKEN_KEY_UNKNOWN');
});

test('sends headers of any usual form', async () => {
  const seen = [];
  server.on('request', ({ headers }) => seen.push(headers.authorization));
  const plain = { authorization: 'Bearer x' };
  for (const headers of [plain, new Headers(plain), Object.entries(plain)])
    await createRemoteKeySet(url, { headers }).reload();
  expect(seen).toEqual(Array(3).fill('Bearer x'));
});
