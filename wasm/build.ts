// Builds wasm/modules with Emscripten: standalone, with no imports and a memory of fixed size.
// With --check it compares instead of writing. Other arguments name the modules to build.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { transform } from 'esbuild';
import { type Build, compile } from '../tools/compile.ts';
import { root, run } from '../tools/process.ts';
import { emcc, emscriptenEnv, toolPath } from '../tools/toolchains.ts';

const PAGE = 65536;

/** emcc's own link step needs a newer Binaryen than its package has, so we call its linker. */
export function wasmBuild(backend: string, flags: string[], linkFlags: string[]): Build {
  const simd = backend === 'simd128' ? ['-msimd128'] : [];
  return {
    compiler: [emcc, '-O3', '-flto', '-ffreestanding', ...simd, ...flags],
    env: emscriptenEnv,
    backends: [backend],
    smallWhereCold: true,
    linker: [
      toolPath('emscripten', 'bin', 'wasm-ld'),
      '--no-entry',
      '--lto-O3',
      '--stack-first',
      '-z',
      'stack-size=32768',
      ...linkFlags,
    ],
  };
}

export function moduleBuild(backend: string, verifyOnly: boolean): Build {
  const memory = (verifyOnly ? 2 : 5) * PAGE;
  const flags = [
    '-DFSIMD_COMPUTED_ROOTS',
    ...(verifyOnly ? ['-DFSIMD_VERIFY_ONLY', '-DFSIMD_ROUND3_ONLY', '-Os'] : []),
  ];
  const linkFlags = [
    '--strip-all',
    // An exception that passes through the core leaves it lowered, for ts/src/core/engine to restore.
    '--export=__stack_pointer',
    '--compress-relocations',
    `--initial-memory=${memory}`,
    `--max-memory=${memory}`,
  ];
  return {
    ...wasmBuild(backend, flags, linkFlags),
    sources: ['native/engine/exports.c', 'native/engine/computed_roots.c'],
  };
}

export const modules: Record<string, Build> = {
  simd128: moduleBuild('simd128', false),
  'simd128-verify': moduleBuild('simd128', true),
  scalar: moduleBuild('portable', false),
  'scalar-verify': moduleBuild('portable', true),
  integer: moduleBuild('integer', false),
};

/** Runs one of Binaryen's programs on a module, and gives its output. */
async function binaryen(program: string, name: string, ...options: string[]): Promise<Buffer> {
  const features = ['simd', 'bulk-memory', 'sign-ext', 'nontrapping-float-to-int'];
  // They know a binary by its name's ending.
  const input = join(root, 'build', `${name}.wasm`);
  writeFileSync(input, readFileSync(await compile(modules[name])));
  const enabled = features.map((feature) => `--enable-${feature}`);
  return run([toolPath('emscripten', 'bin', program), '-O2', ...enabled, ...options, input]);
}

/** Binaryen makes a module 4% smaller. It sees through value barriers, so it gets none that signs. */
const finished = async (name: string): Promise<Buffer> =>
  name.endsWith('-verify')
    ? binaryen('wasm-opt', name, '-o', '-')
    : readFileSync(await compile(modules[name]));

/** The scalar module as a function that starts it, in JavaScript. */
async function translate(): Promise<Buffer> {
  const code = await binaryen('wasm2js', 'scalar', '--emscripten');
  const source = `${code}\nexport default () => instantiate({});`;
  const banner = '// Written by wasm/build.ts from the C core.';
  return Buffer.from((await transform(source, { minify: true, lineLimit: 200, banner })).code);
}

const outputs: Record<string, () => Promise<Buffer>> = {
  ...Object.fromEntries(Object.keys(modules).map((name) => [`${name}.wasm`, () => finished(name)])),
  'js.js': translate,
};

async function update(file: string, checkOnly: boolean): Promise<void> {
  const built = await outputs[file]();
  const path = join(root, 'wasm', 'modules', file);
  if (!checkOnly) {
    writeFileSync(path, built);
    console.log(`${file}: ${built.length} bytes`);
  } else if (!existsSync(path) || !built.equals(readFileSync(path))) {
    console.error(`wasm/modules/${file} does not match its sources. Run ./build.sh wasm.`);
    process.exitCode = 1;
  }
}

async function main(args: string[]): Promise<void> {
  const named = args.filter((arg) => arg !== '--check');
  const files = Object.keys(outputs).filter(
    (file) => named.length === 0 || named.includes(file.split('.')[0]),
  );
  await Promise.all(files.map((file) => update(file, args.includes('--check'))));
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await main(process.argv.slice(2));
