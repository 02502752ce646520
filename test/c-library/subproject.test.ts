// The library within another CMake project.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { root, run } from '../../tools/process.ts';
import { NATIVE } from '../../tools/sources.ts';
import { installedProject } from '../package/installed.ts';
import { needs } from '../support/needs.ts';
import { buildTargets, CMAKE_NEEDS, configure, output, scratchFolder } from './builds.ts';

const { tarball } = await installedProject();
const OPTIONS = [
  '-DCMAKE_C_COMPILER=clang-19',
  '-DFSIMD_BACKENDS=sse2',
  '-DCMAKE_EXPORT_COMPILE_COMMANDS=ON',
];

/** The optimisation flags of the parent's one file, and the different ones among the library's. */
function optimisation(folder) {
  const commands = JSON.parse(readFileSync(join(folder, 'compile_commands.json'), 'utf8'));
  const of = (own) => [
    ...new Set(
      commands
        .filter(({ file }) => file.endsWith('examples/c/sign.c') === own)
        .map(({ command }) => command.match(/(?<= )-O\w*/g)?.join() ?? 'none'),
    ),
  ];
  return { parent: of(true), library: of(false) };
}

test('the FetchContent sample is optimised, and installs only its own program', async (context) => {
  needs(context, ...CMAKE_NEEDS, 'clang-19');
  const [folder, prefix] = [scratchFolder(context), scratchFolder(context)];
  await configure(join(root, 'examples/c/fetch-content'), folder, [
    ...OPTIONS,
    `-DFALCON_SIMD_ARCHIVE=${tarball}`,
  ]);
  expect(optimisation(folder)).toEqual({ parent: ['none'], library: ['-O2'] });
  await buildTargets(folder);
  await run(['cmake', '--install', folder, '--prefix', prefix]);
  expect(readdirSync(prefix, { recursive: true })).toEqual(['bin', 'bin/sign']);
  expect(await output([join(prefix, 'bin', 'sign')])).toBe(
    'verified a signature of 666 bytes on sse2\n',
  );
});

async function parentOfNative(context, ...options) {
  needs(context, ...CMAKE_NEEDS, 'clang-19');
  const source = scratchFolder(context);
  const lines = [
    'cmake_minimum_required(VERSION 3.19)',
    'project(parent LANGUAGES C)',
    'enable_testing()',
    `add_subdirectory("${NATIVE}" falcon)`,
    `add_executable(sign "${root}/examples/c/sign.c")`,
    'target_link_libraries(sign PRIVATE falcon_simd::static)',
  ];
  writeFileSync(join(source, 'CMakeLists.txt'), lines.join('\n'));
  await configure(source, join(source, 'build'), [...OPTIONS, ...options]);
  return join(source, 'build');
}

test.for([
  ['-DCMAKE_BUILD_TYPE=MinSizeRel', '-Os'],
  ['-DCMAKE_C_FLAGS=-O1', '-O1'],
])("a parent's %s holds for the library too", async ([option, flag], context) => {
  expect(optimisation(await parentOfNative(context, option))).toEqual({
    parent: [flag],
    library: [flag],
  });
});

test.for([
  [[], false],
  [['-DFSIMD_INSTALL=ON', '-DFSIMD_SELFTEST=ON'], true],
])(
  'with the options %j, the parent gains files and tests: %s',
  async ([options, gains], context) => {
    const cwd = await parentOfNative(context, ...options);
    expect([
      readFileSync(join(cwd, 'falcon', 'cmake_install.cmake'), 'utf8').includes('falcon_simd.h'),
      (await output(['ctest', '-N'], { cwd })).includes('falcon_simd_sse2'),
    ]).toEqual([gains, gains]);
  },
);
