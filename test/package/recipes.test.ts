// Runs docs/recipes.md. React Native is in hermes.test.ts, and the image in runtimes.test.ts.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { falcon512 } from 'falcon-simd';
import { createKeySet, signJwt } from 'falcon-simd/jws';
import { exportKey } from 'falcon-simd/keys';
import * as jose from 'jose';
import { expect, onTestFinished, test } from 'vitest';
import { root, run } from '../../tools/process.ts';
import { BROWSERS, launch, serve } from '../support/browsers.ts';
import { flipped, utf8 } from '../support/bytes.ts';
import { needs } from '../support/needs.ts';
import { keysOf } from '../support/schemes.ts';
import { installedProject, lendPackages, testTool } from './installed.ts';
import { writeRecipes } from './recipes.ts';

const { cwd } = await installedProject();
lendPackages(cwd, 'fastify', 'jose', '@noble');
writeRecipes(cwd);
const [keys, stranger] = [keysOf(falcon512), falcon512.keygen()];

async function issuerOf(published) {
  const site = await serve(() => JSON.stringify(published));
  onTestFinished(site.close);
  return { issuer: site.url.slice(0, -1), audience: 'api', close: site.close };
}
const claimsFor = ({ issuer, audience }) => ({
  iss: issuer,
  aud: audience,
  sub: 'alice',
  exp: 4e9,
});

test('Fastify', async () => {
  const { createApp } = await import(join(cwd, 'fastify/app.js'));
  const settings = await issuerOf(createKeySet([keys]));
  const ask = (app, token) =>
    app.inject({ url: '/me', headers: token ? { authorization: `Bearer ${token}` } : {} });
  const [app, claims] = [createApp(settings), claimsFor(settings)];
  const good = await signJwt(claims, keys);
  expect((await ask(app, good)).json()).toEqual({ name: 'alice' });
  for (const token of [
    '',
    'rubbish',
    await signJwt(claims, stranger),
    await signJwt({ ...claims, aud: 'other' }, keys),
    await signJwt({ ...claims, exp: undefined }, keys),
  ])
    expect((await ask(app, token)).statusCode).toBe(401);
  settings.close();
  expect([
    (await ask(app, good)).statusCode,
    (await ask(createApp(settings), good)).statusCode,
  ]).toEqual([200, 503]);
});

test('RSA through jose beside Falcon', async () => {
  const { createVerifier } = await import(join(cwd, 'migration/verify.js'));
  const rsa = await jose.generateKeyPair('RS256');
  const settings = await issuerOf({
    keys: [await jose.exportJWK(rsa.publicKey), ...createKeySet([keys]).toJSON().keys],
  });
  const [verify, claims] = [createVerifier(settings), claimsFor(settings)];
  const signers = [
    (payload) => signJwt(payload, keys),
    (payload) =>
      new jose.SignJWT(payload).setProtectedHeader({ alg: 'RS256' }).sign(rsa.privateKey),
  ];
  const tokens = await Promise.all(signers.map((sign) => sign(claims)));
  for (const [i, token] of tokens.entries()) {
    expect((await verify(token)).payload).toEqual(claims);
    await expect(verify(await signers[i]({ ...claims, exp: 1 }))).rejects.toThrow(/exp/);
    await expect(verify(token.replace(/^[^.]*/, tokens[1 - i].split('.')[0]))).rejects.toThrow(
      /signature/,
    );
  }
  await expect(verify(new jose.UnsecuredJWT(claims).encode())).rejects.toMatchObject({
    code: 'TOKEN_ALGORITHM',
  });
});

async function outputOf(url) {
  const browser = await launch('chromium');
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(url);
  return page.locator('output').textContent({ timeout: 120_000 });
}

test('Next.js, on the server, the client and the edge', async (context) => {
  needs(context, BROWSERS.chromium);
  // Its bundler follows no link out of its root, so the site lies beside the tests' packages.
  const site = join(root, 'test', 'build', 'next');
  rmSync(site, { recursive: true, force: true });
  mkdirSync(site, { recursive: true });
  cpSync(join(cwd, 'next'), site, { recursive: true });
  cpSync(join(cwd, 'node_modules', 'falcon-simd'), join(site, 'node_modules', 'falcon-simd'), {
    recursive: true,
  });
  writeFileSync(join(site, 'package.json'), '{}');
  writeFileSync(
    join(site, 'app', 'layout.js'),
    'export default ({ children }) => <html><body>{children}</body></html>;',
  );
  const env = {
    NEXT_TELEMETRY_DISABLED: '1',
    NODE_ENV: 'production',
    PUBLIC_JWK: JSON.stringify(exportKey({ publicKey: keys.publicKey }, 'jwk')),
  };
  await run([testTool('next'), 'build'], { cwd: site, env });
  const server = spawn(testTool('next'), ['start', '-H', '127.0.0.1', '-p', '0'], {
    cwd: site,
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  onTestFinished(() => server.kill('SIGKILL') && once(server, 'exit'));
  let log = '';
  server.stdout.on('data', (chunk) => {
    log += chunk;
  });
  await expect.poll(() => log, { timeout: 120_000 }).toContain('Ready');
  const [url] = log.match(/http:\/\/127\.0\.0\.1:\d+/);
  const whoami = async (key) =>
    (
      await fetch(`${url}/whoami`, { method: 'POST', body: await signJwt({ sub: 'alice' }, key) })
    ).json();
  expect([await outputOf(url), await whoami(keys), await whoami(stranger)]).toEqual([
    'Genuine',
    { name: 'alice' },
    { code: 'INVALID_SIGNATURE' },
  ]);
});

test('a page with no bundler', async (context) => {
  needs(context, BROWSERS.chromium);
  const site = await serve((path) =>
    readFileSync(
      join(
        cwd,
        path === '/index.html'
          ? 'plain/index.html'
          : path.replace('/falcon-simd/', 'node_modules/falcon-simd/dist/esm/'),
      ),
    ),
  );
  onTestFinished(site.close);
  expect(await outputOf(site.url)).toBe('true');
});

test('a hybrid with Ed25519 needs both halves', async () => {
  const { hybrid } = await import(join(cwd, 'hybrid/hybrid.js'));
  const [{ publicKey, secretKey }, message] = [hybrid.keygen(), utf8('pay alice')];
  const signature = hybrid.sign(message, secretKey);
  expect([
    signature.length,
    ...[signature, flipped(signature, 40), flipped(signature, 100)].map((one) =>
      hybrid.verify(one, message, publicKey),
    ),
  ]).toEqual([64 + 666, true, false, false]);
});
