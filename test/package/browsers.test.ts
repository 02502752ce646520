import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as esbuild from 'esbuild';
import * as vite from 'vite';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import webpack from 'webpack';
import { BROWSERS, launch, resultOfPage, serveScript } from '../support/browsers.ts';
import { needs } from '../support/needs.ts';
import { outputInWebKit, WEBKIT_PROGRAMS } from '../support/webkit.ts';
import { exercise } from './app/exercise.js';
import { installedProject } from './installed.ts';

const { cwd } = await installedProject();
const expected = { ...(await exercise()), poolAgrees: true };

/** Each is told its input and output and nothing else, and gives its warnings. */
const BUNDLERS = {
  esbuild: async (entry, outdir) =>
    (await esbuild.build({ entryPoints: { main: entry }, outdir, bundle: true })).warnings,
  async vite(entry, outDir) {
    const warnings = [];
    writeFileSync(
      join(cwd, 'index.html'),
      `<script type="module" src="${entry.slice(cwd.length)}"></script>`,
    );
    const customLogger = {
      ...vite.createLogger('silent'),
      warn: (text) => warnings.push(text),
      warnOnce: (text) => warnings.push(text),
    };
    await vite.build({
      root: cwd,
      customLogger,
      build: { outDir, rollupOptions: { output: { entryFileNames: 'main.js' } } },
    });
    return warnings;
  },
  webpack: (entry, path) =>
    new Promise((done, fail) => {
      webpack({ mode: 'production', entry, output: { path } }, (error, stats) =>
        error ? fail(error) : done([...stats.compilation.errors, ...stats.compilation.warnings]),
      );
    }),
};

const built = new Map();

async function bundle(bundler, entry) {
  const folder = join(cwd, `${bundler}-${entry}-out`);
  if (!built.has(folder)) built.set(folder, BUNDLERS[bundler](join(cwd, entry), folder));
  expect(await built.get(folder)).toEqual([]);
  return (path) => readFileSync(join(folder, path));
}

const policy = (more) => ({
  'content-security-policy': `default-src 'none'; img-src data:; script-src 'self' ${more}`,
});

describe.each(Object.keys(BROWSERS))('%s', (name) => {
  let launched = null;
  afterAll(async () => (await launched)?.close());

  async function open(context, bundler, entry, headers = {}) {
    needs(context, BROWSERS[name]);
    launched ??= launch(name);
    return resultOfPage(await launched, await bundle(bundler, entry), headers);
  }

  test.for(Object.keys(BUNDLERS))('runs a bundle made by %s', async (bundler, context) => {
    expect(await open(context, bundler, 'main.js')).toEqual(expected);
  });

  test("runs under a strict policy with 'wasm-unsafe-eval'", async (context) => {
    expect(
      await open(context, 'esbuild', 'main.js', policy("'wasm-unsafe-eval'; worker-src blob:")),
    ).toEqual(expected);
  });

  test('names the remedy when the policy forbids WebAssembly', async (context) => {
    expect(await open(context, 'esbuild', 'main.js', policy(''))).toEqual({
      code: 'ENGINE_UNAVAILABLE',
      message: expect.stringContaining('falcon-simd/engines/js'),
    });
  });

  test('names the remedy when the policy forbids blob: workers', async (context) => {
    expect(await open(context, 'esbuild', 'main.js', policy("'wasm-unsafe-eval'"))).toEqual({
      code: 'WORKER_FAILED',
      message: expect.stringContaining('createWorker'),
    });
  });

  test.for([
    ['', 'js'],
    ["'wasm-unsafe-eval'", 'simd128'],
  ])('runs with those remedies under script-src %o, on %s', async ([allowed, engine], context) => {
    expect(await open(context, 'esbuild', 'strict.js', policy(allowed))).toEqual({
      ...expected,
      engine,
    });
  });
});

test.for([
  ['main.js', "'wasm-unsafe-eval'; worker-src blob:", 'simd128'],
  ['strict.js', '', 'js'],
])('WebKit runs %s under script-src %o, on %s', async ([entry, allowed, engine], context) => {
  needs(context, ...WEBKIT_PROGRAMS);
  const site = await serveScript(await bundle('esbuild', entry), policy(allowed));
  onTestFinished(site.close);
  expect(JSON.parse(await outputInWebKit(site.url))).toEqual({ ...expected, engine });
});
