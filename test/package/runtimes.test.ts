import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { Miniflare } from 'miniflare';
import { describe, expect, onTestFinished, test } from 'vitest';
import { attempt, root, run, which } from '../../tools/process.ts';
import { toolPath } from '../../tools/toolchains.ts';
import { needs } from '../support/needs.ts';
import { exercise } from './app/exercise.js';
import { emptyProject, installedProject, npmInstall, testTool } from './installed.ts';
import { writeRecipes } from './recipes.ts';

const { cwd, tarball } = await installedProject();
const [image, withBun] = [emptyProject(), emptyProject()];
const BUN = join(root, 'test/node_modules/@oven/bun-linux-x64/bin/bun');
const expected = await exercise();
const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
const entries = Object.keys(manifest.exports)
  .filter((path) => !path.endsWith('.json'))
  .map((path) => `falcon-simd${path.slice(1)}`);
const env = { DENO_NO_UPDATE_CHECK: '1', DO_NOT_TRACK: '1' };

async function node(folder, ...args) {
  const { status, stdout, stderr } = await attempt([process.execPath, ...args], { cwd: folder });
  expect([status, stderr]).toEqual([0, '']);
  return stdout.toString().trim();
}

const roundTrip = `const keys = falcon512.keygen(), message = new Uint8Array(9);
  console.log(falcon512.verify(falcon512.sign(message, keys.secretKey), message, keys.publicKey));`;

async function signsByImportAndRequire(folder) {
  expect(
    await node(
      folder,
      '--input-type=module',
      '-e',
      `import { falcon512 } from 'falcon-simd'; ${roundTrip}`,
    ),
  ).toBe('true');
  for (const flags of [[], ['--no-experimental-require-module']]) {
    expect(
      await node(
        folder,
        ...flags,
        '-e',
        `const { falcon512 } = require('falcon-simd'); ${roundTrip}`,
      ),
    ).toBe('true');
  }
}

describe('from the tarball', () => {
  test('signs by import and by require', () => signsByImportAndRequire(cwd));

  test('the result that every runtime must give is a sound one', () => {
    expect(expected).toMatchObject({ engine: 'simd128', subject: 'Zoë', verdicts: [true, false] });
  });

  test.for([
    ['this Node', process.execPath],
    ['Node 22', toolPath('node22', 'bin', 'node')],
    ['Node 24', toolPath('node24', 'bin', 'node')],
    ['Deno', toolPath('deno', 'bin', 'deno'), 'run', '--allow-sys'],
    ['Bun', BUN],
  ])('runs in %s', async ([, ...command], context) => {
    needs(context, command[0]);
    expect(
      JSON.parse(await run([...command, 'runtime.js'], { cwd, env, timeout: 120_000 })),
    ).toEqual({ ...expected, poolAgrees: true });
  });

  test('runs in workerd', async () => {
    const outdir = join(cwd, 'edge');
    const keepModules = {
      name: 'wasm',
      setup: (builder) =>
        builder.onLoad({ filter: /\.wasm$/ }, ({ path }) => ({
          contents: readFileSync(path),
          loader: 'copy',
        })),
    };
    await build({
      entryPoints: [join(cwd, 'edge.js')],
      outdir,
      bundle: true,
      format: 'esm',
      conditions: ['workerd', 'worker'],
      plugins: [keepModules],
    });
    const modulesRules = [{ type: 'CompiledWasm', include: ['**/*.wasm'] }];
    const edge = new Miniflare({
      modules: true,
      modulesRoot: outdir,
      scriptPath: join(outdir, 'edge.js'),
      modulesRules,
      compatibilityDate: '2026-04-01',
      cf: false,
    });
    onTestFinished(() => edge.dispose());
    expect(await (await edge.dispatchFetch('http://localhost/')).json()).toEqual(expected);
  });

  test('runs in Jest with jsdom', async () => {
    const { status, stderr } = await attempt(
      [testTool('jest'), '--rootDir', cwd, 'jsdom.spec.cjs'],
      { cwd },
    );
    expect([status, stderr]).toEqual([0, expect.stringContaining('1 passed')]);
  });

  test('importing any entry point has no effect', async () => {
    const script = `const state = () => JSON.stringify([Reflect.ownKeys(globalThis).length, process.eventNames().map(String)]);
      globalThis.WebAssembly = undefined;
      const before = state();
      for (const entry of ${JSON.stringify(entries)}) { require(entry); }
      console.log(before === state());`;
    for (const flags of [[], ['--no-experimental-require-module']])
      expect(await node(cwd, ...flags, '-e', script)).toBe('true');
    expect([
      manifest.dependencies,
      Object.keys(manifest.scripts).filter((name) => name.includes('install')),
    ]).toEqual([undefined, []]);
  });

  test('without WebAssembly, the error names the remedy, and the remedy works', async () => {
    const script = `globalThis.WebAssembly = undefined;
      const { falcon512, useEngine } = require('falcon-simd');
      try { falcon512.keygen(); } catch (error) { console.log(error.code, error.message); }
      useEngine(require('falcon-simd/engines/js').default); ${roundTrip}`;
    expect(await node(cwd, '-e', script)).toMatch(
      /^ENGINE_UNAVAILABLE .*no WebAssembly.*engines\/js.*\ntrue$/s,
    );
  });

  test('needs no Buffer or atob', async () => {
    const script = `const { falcon512 } = require('falcon-simd'), small = require('falcon-simd/verify').falcon512;
      globalThis.Buffer = globalThis.atob = undefined; ${roundTrip}
      console.log(small.verify(falcon512.sign(message, keys.secretKey), message, keys.publicKey));`;
    expect(await node(cwd, '-e', script)).toBe('true\ntrue');
  });

  test('on a processor without SIMD, the scalar engine takes over', async () => {
    const script = `const { falcon512, useEngine } = require('falcon-simd');
      try { falcon512.keygen(); } catch (error) { console.log(error.message); }
      console.log(useEngine(['simd128', 'scalar'].map((name) => require('falcon-simd/engines/' + name).default))); ${roundTrip}`;
    expect(await node(cwd, '--no-enable-sse4-1', '-e', script)).toMatch(
      /SIMD.*engines\/scalar.*\nscalar\ntrue$/s,
    );
  });

  test('one command builds the native engine, which gives the same bytes', async (context) => {
    needs(context, 'cmake', 'make', 'cc');
    const script = `import { useEngine } from 'falcon-simd'; import native from 'falcon-simd/engines/native';
      try { useEngine(native); await import('./runtime.js'); } catch (error) { console.log(error.message); }`;
    const unset = { FALCON_SIMD_ADDON: '' };
    const result = async () =>
      (
        await run([process.execPath, '--input-type=module', '-e', script], { cwd, env: unset })
      ).toString();
    expect(await result()).toContain('npx falcon-simd build-native');

    // The image of docs/recipes.md: its steps that use this package, stage by stage.
    writeRecipes(cwd);
    const [building, shipping] = readFileSync(join(cwd, 'image/Dockerfile'), 'utf8')
      .split('\n\n')
      .map((stage) => stage.match(/^RUN npx (falcon-simd .*)/m)[1].split(' '));
    await run(['npx', '--no', ...building], { cwd, env: unset });
    expect(JSON.parse(await result())).toEqual({ ...expected, engine: 'native', poolAgrees: true });
    for (const name of ['node_modules', 'image'])
      cpSync(join(cwd, name), join(image, name), { recursive: true, verbatimSymlinks: true });
    const inImage = async (...args) =>
      (
        await run([process.execPath, ...args], { cwd: image, env: { ...unset, PATH: '' } })
      ).toString();
    expect(await inImage(`node_modules/.bin/${shipping[0]}`, shipping[1])).toMatch(
      /native engine, \w+ backend +[1-9]\d+ +0 +0\n/,
    );
    expect(await inImage('image/server.js')).toBe('Signing on the native engine\n');

    const addon = readdirSync(join(image, 'node_modules/falcon-simd/build'))[0];
    cpSync(join(image, 'node_modules/falcon-simd/build', addon), join(image, 'bare.node'));
    await build({
      entryPoints: [join(image, 'image/server.js')],
      outfile: join(image, 'bundle.cjs'),
      bundle: true,
      platform: 'node',
      logLevel: 'silent',
    });
    const bundled = async (FALCON_SIMD_ADDON) => {
      const { stdout, stderr } = await attempt([process.execPath, 'bundle.cjs'], {
        cwd: image,
        env: { FALCON_SIMD_ADDON },
      });
      return stdout + stderr;
    };
    expect(await bundled('')).toContain('a bundle cannot find its addon: set FALCON_SIMD_ADDON');
    expect(await bundled('absent.node')).toContain(join(image, 'absent.node'));
    expect(await bundled('bare.node')).toBe('Signing on the native engine\n');
  });

  test('is under 2 MB, and installs with Bun', async () => {
    expect(statSync(tarball).size).toBeLessThan(2_000_000);
    await run([BUN, 'add', tarball], { cwd: withBun, env });
    await signsByImportAndRequire(withBun);
  });

  test.for([
    ['falcon-simd/verify', 13_000],
    ['falcon-simd', 64_000],
    ['falcon-simd/algorand', 64_000],
  ])('%s is at most %d bytes gzipped, with no minifier', async ([entry, limit]) => {
    const { outputFiles } = await build({
      stdin: { contents: `export * from '${entry}'`, resolveDir: cwd },
      bundle: true,
      format: 'esm',
      write: false,
    });
    expect(gzipSync(outputFiles[0].contents).length).toBeLessThanOrEqual(limit);
  });

  test('publint and Are the Types Wrong find nothing', async () => {
    expect(
      (
        await run([testTool('publint'), 'run', '--strict', tarball], { env: { NO_COLOR: '1' } })
      ).toString(),
    ).toContain('All good');
    expect((await attempt([testTool('attw'), tarball, '--no-definitely-typed'])).status).toBe(0);
  });
});

const fromGit = emptyProject();

test('installs from a git URL with Node alone, and a fresh clone runs the demonstration', async (context) => {
  needs(context, 'git');
  // A repository of the files as they are now, whether committed or not. Its folder has the name of one of ours.
  const repository = join(fromGit, 'core', 'repository');
  for (const file of (await run(['git', 'ls-files', '-co', '--exclude-standard']))
    .toString()
    .trim()
    .split('\n')) {
    if (existsSync(join(root, file))) cpSync(join(root, file), join(repository, file));
  }
  const git = (...args) =>
    run(['git', '-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args], {
      cwd: repository,
    });
  for (const args of [['init'], ['add', '-A'], ['commit', '-m', 'Copy']]) await git(...args);
  // No compiler and no shell tools, but those that git itself calls.
  const bin = join(fromGit, 'bin');
  mkdirSync(bin);
  for (const program of ['node', 'npm', 'git', 'sh', 'basename', 'sed', 'uname', 'grep', 'wc'])
    symlinkSync(which(program), join(bin, program));
  await npmInstall(fromGit, `git+file://${repository}`, {
    PATH: bin,
    FALCON_SIMD_TOOLS: dirname(bin),
  });
  await signsByImportAndRequire(fromGit);
  expect((await run(['./build.sh', 'demo'], { cwd: repository })).toString()).toMatch(
    /Good signature on "original".*BAD signature on "tampered"/s,
  );
});
