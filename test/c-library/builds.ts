// The library as its users build it: by CMake, and from the single file. Tests share these builds.
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { cached, versionOf } from '../../tools/compile.ts';
import { root, run } from '../../tools/process.ts';
import { singleFile } from '../../tools/single-file.ts';
import { NATIVE } from '../../tools/sources.ts';
import { sha256, utf8 } from '../support/bytes.ts';

export const CMAKE_NEEDS = ['cmake', 'ninja', 'flock'];

const once = (make) => {
  let value = null;
  return () => {
    value ??= make();
    return value;
  };
};

const digestOfNative = once(() =>
  readdirSync(NATIVE, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => sha256(readFileSync(join(parentPath, name)))),
);

export const output = async (command, options = {}) => (await run(command, options)).toString();

export function scratchFolder(context) {
  const folder = mkdtempSync(join(tmpdir(), 'falcon-simd-'));
  context.onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

const configuring = (source, folder, options) => [
  'cmake',
  '-G',
  'Ninja',
  '-S',
  source,
  '-B',
  folder,
  ...options,
];
const building = (folder, targets) => ['ninja', '-C', folder, '-j', '2', ...targets];

/** Gives what CMake printed. */
export const configure = (source, folder, options, env = {}) =>
  output(configuring(source, folder, options), { env });
export const buildTargets = (folder, targets = [], env = {}) =>
  run(building(folder, targets), { env });

/** A function that gives the folder of a finished build. A CMake build cannot move, as entries of the
 * cache do, so it is made in place. Other test files wait for the lock, and find nothing to do. */
export const cmakeBuild = (compiler, options, { source = NATIVE, targets = [] } = {}) =>
  once(async () => {
    const key = [await versionOf(compiler), source, options, digestOfNative()];
    const folder = await cached(key, async () => {});
    const locked = (...command) => run(['flock', `${folder}.lock`, ...command]);
    if (!existsSync(join(folder, 'build.ninja')))
      await locked(...configuring(source, folder, [`-DCMAKE_C_COMPILER=${compiler}`, ...options]));
    await locked(...building(folder, targets));
    return folder;
  });

export const fileIn =
  (build, ...path) =>
  async () =>
    join(await build(), ...path);

/** Options for a static program of another Linux machine. They name no processor to CMake. */
export const crossOptions = (flags = '') => [
  '-DFSIMD_SHARED=OFF',
  '-DCMAKE_EXE_LINKER_FLAGS=-static',
  `-DCMAKE_C_FLAGS=-Werror ${flags}`,
];

export const MINGW = 'x86_64-w64-mingw32-gcc';

export const MANY_BACKENDS = ['avx2', 'sse2', 'portable', 'integer'];

export const byCMake = {
  x86: cmakeBuild('gcc', [
    '-DCMAKE_C_FLAGS=-Werror',
    '-DCMAKE_INSTALL_LIBDIR=lib',
    '-DFSIMD_PQCLEAN=ON',
  ]),
  // Its flags ask for fusing and reordering, which the library's own must overrule.
  unsafe: cmakeBuild('clang-19', [
    '-DCMAKE_C_FLAGS=-Werror -O2 -mfma -ffp-contract=fast -funsafe-math-optimizations',
    '-DCMAKE_BUILD_TYPE=None',
    '-DCMAKE_INSTALL_LIBDIR=lib',
    `-DFSIMD_BACKENDS=${MANY_BACKENDS.join(';')}`,
  ]),
  aarch64: cmakeBuild('aarch64-linux-gnu-gcc', crossOptions()),
  riscv: cmakeBuild('clang-19', crossOptions('--target=riscv64-linux-gnu')),
  // The addon's project holds the library's, so one build serves both.
  windows: cmakeBuild(
    MINGW,
    [
      '-DCMAKE_SYSTEM_NAME=Windows',
      '-DCMAKE_C_FLAGS=-Werror',
      ...['SHARED', 'PQCLEAN', 'SELFTEST'].map((name) => `-DFSIMD_${name}=ON`),
    ],
    {
      source: join(NATIVE, 'engine'),
      targets: ['addon', 'falcon_simd_shared', 'falcon_simd_pqclean', 'falcon_simd_selftest'],
    },
  ),
};

const winePrefix = join(root, 'build', 'wine');
mkdirSync(winePrefix, { recursive: true });

/** Without .NET and a browser engine, which Wine would offer to download. */
export const WINE = [
  'env',
  `WINEPREFIX=${winePrefix}`,
  'WINEDEBUG=-all',
  'WINEDLLOVERRIDES=mscoree=;mshtml=;winemenubuilder.exe=',
  'wine',
];

export const singleFileFolder = once(() => {
  const files = singleFile();
  return cached(sha256(utf8(JSON.stringify(files))), async (folder) => {
    for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  });
});

/** A function that gives the object file. The compiler gets these words and no others. */
export const singleFileObject = (...compiler) =>
  once(async () => {
    const command = [...compiler, '-c', join(await singleFileFolder(), 'falcon_simd.c')];
    const folder = await cached([await versionOf(compiler[0]), command], (cwd) =>
      run(command, { cwd }),
    );
    return join(folder, 'falcon_simd.o');
  });

export const fromSingleFile = {
  plain: singleFileObject('gcc'),
  native: singleFileObject('clang-19', '-O2', '-march=native'),
  musl: singleFileObject('musl-gcc', '-O2', '-DFSIMD_PQCLEAN'),
};

/** The self-test, outside CMake. */
export const withSelftest = (build) => ({
  ...build,
  sources: ['calls', 'digest', 'known_answers', 'main', 'timings'].map(
    (name) => `native/selftest/${name}.c`,
  ),
  backendSources: ['native/selftest/subroutines.c'],
});

/** The parts of which the self-test's output says that every check passed. */
export const partsThatPassed = (printed) =>
  [...printed.matchAll(/^(\w+): ([1-9]\d+) of \2 checks passed/gm)].map(([, part]) => part);

export const declaredFunctions = () =>
  new Set(readFileSync(join(NATIVE, 'include', 'falcon_simd.h'), 'utf8').match(/fsimd_\w+(?=\()/g));
