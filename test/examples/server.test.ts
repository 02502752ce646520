import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { falcon512 } from 'falcon-simd';
import { createKeySet, verifyJwt } from 'falcon-simd/jws';
import { exportKey } from 'falcon-simd/keys';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { attempt, which } from '../../tools/process.ts';
import { freePort } from '../support/browsers.ts';
import { range } from '../support/bytes.ts';
import { needs } from '../support/needs.ts';
import { SERVER_FOLDER, START, startService, tokenRequest } from './service.ts';

const folder = mkdtempSync(join(tmpdir(), 'falcon-simd-'));
afterAll(() => rmSync(folder, { recursive: true }));
const keys = falcon512.keygen();
writeFileSync(join(folder, 'service.key'), exportKey(keys, 'pem'));
const configured = {
  KEY_FILES: join(folder, 'service.key'),
  BEARER_TOKEN: 'a bearer token for tests',
  WORKERS: '1',
};

async function start(env) {
  const service = await startService(env);
  onTestFinished(() => void service.child.kill('SIGKILL'));
  return service;
}

test('with no settings, issues tokens on loopback that its key set verifies', async () => {
  const { url, bearer } = await start({});
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:/);
  const published = await (await fetch(`${url}/.well-known/jwks.json`)).json();
  expect(published.keys.map(Object.keys)).toEqual([['kty', 'alg', 'kid', 'pub']]);
  const { token } = await (
    await fetch(`${url}/token`, tokenRequest(bearer, { sub: 'alice', aud: 'api' }))
  ).json();
  const { payload } = await verifyJwt(token, createKeySet(published), {
    issuer: 'falcon-simd-example',
    audience: 'api',
  });
  expect([payload.sub, payload.exp - payload.iat]).toEqual(['alice', 300]);
});

test('refuses strangers, large bodies and claims of its own', async () => {
  const { url, bearer } = await start(configured);
  const requests = [
    { method: 'POST' },
    tokenRequest(`${bearer}x`),
    tokenRequest(bearer, { sub: 'x'.repeat(5000) }),
    tokenRequest(bearer, { sub: 'a', exp: 9e9 }),
    tokenRequest(bearer, {}),
  ];
  const responses = await Promise.all(requests.map((request) => fetch(`${url}/token`, request)));
  expect(responses.map(({ status }) => status)).toEqual([401, 401, 413, 400, 400]);
});

test.for([
  [{ KEY_FILES: configured.KEY_FILES }, 'BEARER_TOKEN'],
  [{ BEARER_TOKEN: configured.BEARER_TOKEN }, 'KEY_FILES'],
  [{ ...configured, WORKERS: 'two' }, 'WORKERS'],
])('does not start with %o', async ([env, cause]) => {
  expect(await attempt(START, { cwd: SERVER_FOLDER, env, timeout: 60_000 })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(cause),
  });
});

/** A connection on which a test writes HTTP itself. */
async function rawConnection({ url, bearer }) {
  const socket = connect(new URL(url).port, '127.0.0.1');
  await once(socket, 'connect');
  const body = '{"sub":"alice"}';
  const head = (more = '') =>
    `POST /token HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer ${bearer}\r\nContent-Type: application/json\r\n${more}Content-Length: ${body.length}\r\n\r\n`;
  return { socket, head, body, rest: async () => Buffer.concat(await socket.toArray()).toString() };
}

test('answers 503 when it is full, and recovers', async () => {
  const service = await start({ ...configured, MAX_PENDING: '2' });
  const { socket, head, body, rest } = await rawConnection(service);
  socket.write((head() + body).repeat(30) + head('Connection: close\r\n') + body);
  const answers = await rest();
  expect(new Set(answers.match(/HTTP\/1.1 \d+/g))).toEqual(
    new Set(['HTTP/1.1 200', 'HTTP/1.1 503']),
  );
  expect(answers).toContain('retry-after: 1');
  expect((await fetch(`${service.url}/token`, tokenRequest(service.bearer))).status).toBe(200);
});

test('on SIGTERM, finishes the request in hand and exits', async () => {
  const service = await start(configured);
  const { socket, head, body, rest } = await rawConnection(service);
  socket.write(head('Expect: 100-continue\r\n'));
  await once(socket, 'readable');
  service.child.kill('SIGTERM');
  await vi.waitFor(() => expect(fetch(`${service.url}/healthz`)).rejects.toThrow(), {
    timeout: 10_000,
  });
  socket.write(body);
  expect(await rest()).toMatch(/HTTP\/1.1 200.*"token"/s);
  expect(await service.exited).toEqual([0, null]);
});

test('answers 503 for a token that would pass the bound in bytes', async () => {
  const { url, bearer } = await start({ ...configured, MAX_PENDING_BYTES: '500' });
  const statusFor = async (sub) =>
    (await fetch(`${url}/token`, tokenRequest(bearer, { sub }))).status;
  expect([await statusFor('x'.repeat(256)), await statusFor('x')]).toEqual([503, 200]);
});

test('a silent connection does not hold up SIGTERM, however long a request may take', async () => {
  const service = await start({ ...configured, REQUEST_SECONDS: '3600' });
  const { rest } = await rawConnection(service);
  await fetch(`${service.url}/healthz`);
  service.child.kill('SIGTERM');
  expect([await rest(), await service.exited]).toEqual(['', [0, null]]);
});

test('a stalled client is cut off, while it runs and after SIGTERM', async () => {
  const service = await start({ ...configured, REQUEST_SECONDS: '1' });
  const [inHead, inBody] = [await rawConnection(service), await rawConnection(service)];
  inHead.socket.write('POST /tok');
  inBody.socket.write(inBody.head());
  // Node's own settings would take a minute.
  const answers = [];
  for (const { rest } of [inHead, inBody]) rest().then((text) => answers.push(text.slice(0, 12)));
  await vi.waitFor(() => expect(answers).toEqual(['HTTP/1.1 408', 'HTTP/1.1 408']), {
    timeout: 25_000,
  });
  const { socket, head } = await rawConnection(service);
  socket.write(head('Expect: 100-continue\r\n'));
  await once(socket, 'data');
  service.child.kill('SIGTERM');
  expect(await service.exited).toEqual([0, null]);
});

test('two replicas behind nginx lose no request when one is killed', async (context) => {
  const nginx = which('nginx') ?? '/usr/sbin/nginx';
  needs(context, nginx);
  const replicas = await Promise.all([start(configured), start(configured)]);
  const ports = {
    8080: await freePort(),
    8081: new URL(replicas[0].url).port,
    8082: new URL(replicas[1].url).port,
  };
  writeFileSync(
    join(folder, 'nginx.conf'),
    readFileSync(join(SERVER_FOLDER, 'nginx.conf'), 'utf8').replace(
      /808[012]/g,
      (port) => ports[port],
    ),
  );
  chmodSync(folder, 0o755);
  const proxy = spawn(nginx, ['-p', folder, '-e', 'stderr', '-c', 'nginx.conf']);
  let complaints = '';
  proxy.stderr.on('data', (chunk) => {
    complaints += chunk;
  });
  onTestFinished(() => proxy.kill() && once(proxy, 'exit'));
  const url = `http://127.0.0.1:${ports[8080]}`;
  const keySet = createKeySet(
    await vi.waitFor(async () => (await fetch(`${url}/.well-known/jwks.json`)).json(), {
      timeout: 30_000,
    }),
  );

  const ids = new Set();
  await Promise.all(
    range(16).map(async () => {
      for (let i = 0; i < 100; i++) {
        const response = await fetch(`${url}/token`, tokenRequest(configured.BEARER_TOKEN));
        expect(response.status).toBe(200);
        ids.add((await verifyJwt((await response.json()).token, keySet)).payload.jti);
        if (ids.size === 500) replicas[0].child.kill('SIGKILL');
      }
    }),
  );
  expect([ids.size, await replicas[0].exited]).toEqual([1600, [null, 'SIGKILL']]);
  // nginx did meet the dead replica.
  expect(complaints).toContain(`127.0.0.1:${ports[8081]}`);
});
