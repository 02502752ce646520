import { mkdtempSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { attempt, root, run } from '../../tools/process.ts';
import { backendUnit } from '../../tools/sources.ts';
import { needs } from '../support/needs.ts';

const output = async (...args) => (await run(...args)).toString();
const VERIFIED = /^verified a signature of 666 bytes on \w+\n$/;

// The second set of flags asks for fusing, which the library's own flags must overrule.
test.concurrent.for([
  ['gcc', '-Werror'],
  ['clang-19', '-Werror -O1 -mfma -ffp-contract=fast'],
])('builds with %s, installs, and serves an example', async ([compiler, flags], context) => {
  needs(context, compiler, 'cmake', 'make', 'pkg-config', 'g++');
  const { expect } = context;
  const cwd = mkdtempSync(join(tmpdir(), 'falcon-simd-'));
  context.onTestFinished(() => rmSync(cwd, { recursive: true }));
  const cmake = (...args) => run(['cmake', ...args], { cwd, env: { CC: compiler } });
  await cmake(
    '-S',
    join(root, 'native'),
    '-B',
    'library',
    `-DCMAKE_C_FLAGS=${flags}`,
    '-DCMAKE_BUILD_TYPE=RelWithDebInfo',
    '-DCMAKE_INSTALL_LIBDIR=lib',
  );
  await cmake('--build', 'library');
  await cmake('--install', 'library', '--prefix', 'staged');
  const prefix = join(cwd, 'moved');
  renameSync(join(cwd, 'staged'), prefix);
  rmSync(join(cwd, 'library'), { recursive: true });

  await cmake('-S', join(root, 'examples', 'c'), '-B', 'static', `-DCMAKE_PREFIX_PATH=${prefix}`);
  await cmake('--build', 'static');
  expect(await output([join(cwd, 'static', 'sign')])).toMatch(VERIFIED);

  const env = {
    PKG_CONFIG_PATH: join(prefix, 'lib', 'pkgconfig'),
    LD_LIBRARY_PATH: join(prefix, 'lib'),
  };
  const shared = (await output(['pkg-config', '--cflags', '--libs', 'falcon_simd'], { env }))
    .trim()
    .split(' ');
  const built = async (...command) => {
    await run(
      [...command, '-Wall', '-Wextra', '-Werror', ...shared, '-lm', '-pthread', '-o', 'program'],
      { cwd },
    );
    return output([join(cwd, 'program')], { env });
  };
  expect(await built('g++', '-x', 'c++', join(root, 'examples/c/sign.c'))).toMatch(VERIFIED);
  expect(await built(compiler, join(root, 'test/c-library/api.c'))).toBe('0 failures\n');

  const declared = readFileSync(join(prefix, 'include', 'falcon_simd.h'), 'utf8').match(
    /fsimd_\w+(?=\()/g,
  );
  const exported = (
    await output(['nm', '-D', '--defined-only', join(prefix, 'lib', 'libfalcon_simd.so')])
  ).match(/\w+$/gm);
  expect(new Set(exported)).toEqual(new Set(declared));
  // The CPU check is the only mutable global. Besides it there are the guard's volatile constants.
  const writable = (await output(['nm', join(prefix, 'lib', 'libfalcon_simd.a')])).match(
    / [bB] .*/g,
  );
  expect(writable).toEqual([expect.stringContaining('index_plus_one')]);
});

test.for([
  ['gcc', '-ffast-math', 'fast-math'],
  ['clang-19', '-ffast-math', 'fast-math'],
  ['gcc', '-funsafe-math-optimizations', 'fast-math'],
  ['gcc', '-mfpmath=387', 'excess precision'],
])('%s %s is a compile error', async ([compiler, flag, cause], context) => {
  needs(context, compiler);
  const { status, stderr } = await attempt([
    compiler,
    flag,
    '-fsyntax-only',
    '-Inative',
    '-Inative/include',
    ...backendUnit('portable').flags,
    'native/scheme/sign/floating.c',
  ]);
  expect([status, stderr]).toEqual([1, expect.stringContaining(cause)]);
});
