// The js engine in React Native's JavaScript engine, after React Native's own Babel preset.
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { transformAsync } from '@babel/core';
import { build } from 'esbuild';
import { falcon512 } from 'falcon-simd';
import { falcon1024det } from 'falcon-simd/algorand';
import { expect, test } from 'vitest';
import { root, run } from '../../tools/process.ts';
import { hex, seeded, toHex } from '../support/bytes.ts';
import { casesOf } from '../support/vectors.ts';
import { installedProject } from './installed.ts';
import { writeRecipes } from './recipes.ts';

const HERMES = join(root, 'test/node_modules/hermes-engine-cli/linux64-bin/hermes');
const PRESET = createRequire(import.meta.url).resolve('@react-native/babel-preset');
const { cwd } = await installedProject();
writeRecipes(cwd);

async function inHermes(contents) {
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: cwd },
    bundle: true,
    write: false,
    conditions: ['react-native'],
  });
  const { code } = await transformAsync(outputFiles[0].text, {
    filename: 'app.js',
    presets: [[PRESET, { enableBabelRuntime: false }]],
    babelrc: false,
    configFile: false,
    compact: true,
  });
  writeFileSync(join(cwd, 'app.js'), code);
  return JSON.parse(await run([HERMES, '-w', join(cwd, 'app.js')]));
}

const literal = (bytes) => `new Uint8Array([${bytes}])`;

test("the recipe signs with a polyfill's randomness, and given entropy gives the same bytes", async () => {
  const [seed, message] = [seeded('hermes', 48), seeded('message', 59)];
  const { publicKey, secretKey } = falcon512.keygen(seed);
  const result = await inHermes(`
    import { falcon512 } from 'falcon-simd';
    import { signAndCheck } from './react-native/falcon.js';
    const [seed, message] = [${literal(seed)}, ${literal(message)}];
    const exact = [1, 2].map((sampler) => [...falcon512.sign(message, ${literal(secretKey)}, { entropy: seed, sampler })]);
    globalThis.crypto = { getRandomValues: (bytes) => bytes.fill(7) };
    const { signature, valid } = signAndCheck(seed, message);
    print(JSON.stringify({ hasWebAssembly: 'WebAssembly' in globalThis, valid, signature: [...signature], exact }));`);
  expect(result).toMatchObject({
    hasWebAssembly: false,
    valid: true,
    exact: [1, 2].map((sampler) => [
      ...falcon512.sign(message, secretKey, { entropy: seed, sampler }),
    ]),
  });
  expect(falcon512.verify(Uint8Array.from(result.signature), message, publicKey)).toBe(true);
});

test("Algorand's signatures have the same bytes, the rounding-sensitive ones included", async () => {
  const cases = casesOf('algorand-det1024').filter(
    ({ id, kind }) => kind !== 'verify' && id.includes('centre-'),
  );
  expect(cases.length).toBeGreaterThan(3);
  const calls = cases.map(
    ({ seed, message }) =>
      `[...falcon1024det.sign(${literal(hex(message))}, ${literal(falcon1024det.keygen(hex(seed)).secretKey)})]`,
  );
  const signatures = await inHermes(`
    import './react-native/falcon.js';
    import { falcon1024det } from 'falcon-simd/algorand';
    print(JSON.stringify([${calls}]));`);
  expect(signatures.map((bytes) => toHex(Uint8Array.from(bytes)))).toEqual(
    cases.map(({ signature }) => signature),
  );
});
