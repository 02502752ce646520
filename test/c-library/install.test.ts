import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { attempt, root, run } from '../../tools/process.ts';
import { backendUnit } from '../../tools/sources.ts';
import { needs } from '../support/needs.ts';
import {
  buildTargets,
  byCMake,
  CMAKE_NEEDS,
  configure,
  declaredFunctions,
  output,
  scratchFolder,
} from './builds.ts';

const VERIFIED = /^verified a signature of 666 bytes on \w+\n$/;

test.concurrent.for([
  ['gcc', byCMake.x86],
  ['clang-19', byCMake.unsafe],
])('a build by %s installs, and serves programs', async ([compiler, build], context) => {
  needs(context, compiler, ...CMAKE_NEEDS, 'pkg-config', 'g++');
  const { expect } = context;
  const cwd = scratchFolder(context);
  const prefix = join(cwd, 'moved');
  await run(['cmake', '--install', await build(), '--prefix', join(cwd, 'staged')]);
  renameSync(join(cwd, 'staged'), prefix);

  await configure(join(root, 'examples', 'c'), join(cwd, 'static'), [
    `-DCMAKE_PREFIX_PATH=${prefix}`,
  ]);
  await buildTargets(join(cwd, 'static'));
  expect(await output([join(cwd, 'static', 'sign')])).toMatch(VERIFIED);
  expect(await output(['ninja', '-C', join(cwd, 'static'), '-t', 'commands'])).toContain(
    join(prefix, 'lib', 'libfalcon_simd.a'),
  );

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
  for (const program of ['api.c', 'released/caller.c'])
    expect(await built(compiler, join(root, 'test/c-library', program))).toBe('0 failures\n');

  const symbols = (...args) => output(['nm', ...args], { cwd: join(prefix, 'lib') });
  const exported = (await symbols('-D', '--defined-only', 'libfalcon_simd.so')).match(/\w+$/gm);
  expect(new Set(exported)).toEqual(declaredFunctions());
  // The only variables keep the results of the CPU check, and of the known answer on each of the
  // three backends with hardware doubles.
  const variables = (await symbols('libfalcon_simd.a')).match(/(?<= [bB] ).*/g);
  expect(
    variables.map((name) => name.match(/has_passed|index_plus_one/)?.[0] ?? name).sort(),
  ).toEqual([...Array(3).fill('has_passed'), 'index_plus_one']);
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
