// Builds wasm/modules with Emscripten: standalone, with no imports and a memory of fixed size.
// With --check it compares instead of writing. Other arguments name the modules to build.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type Build, compile } from '../tools/compile.ts';
import { root } from '../tools/process.ts';
import { emcc, emscriptenEnv, toolPath } from '../tools/toolchains.ts';

const PAGE = 65536;

/** emcc's own link step needs a newer Binaryen than its package has, so we call its linker. */
export function wasmBuild(backend: string, flags: string[], linkFlags: string[]): Build {
  const simd = backend === 'simd128' ? ['-msimd128'] : [];
  return {
    compiler: [emcc, '-O3', '-flto', '-ffreestanding', ...simd, ...flags],
    env: emscriptenEnv,
    backends: [backend],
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
  const flags = verifyOnly ? ['-DFSIMD_VERIFY_ONLY', '-DFSIMD_ROUND3_ONLY', '-Os'] : [];
  const linkFlags = [
    '--strip-all',
    '--compress-relocations',
    `--initial-memory=${memory}`,
    `--max-memory=${memory}`,
  ];
  return { ...wasmBuild(backend, flags, linkFlags), sources: ['wasm/exports.c'] };
}

export const modules: Record<string, Build> = {
  simd128: moduleBuild('simd128', false),
  'simd128-verify': moduleBuild('simd128', true),
  scalar: moduleBuild('portable', false),
  'scalar-verify': moduleBuild('portable', true),
};

async function main(args: string[]): Promise<void> {
  const named = args.filter((arg) => arg !== '--check');
  for (const name of named.length > 0 ? named : Object.keys(modules)) {
    const built = readFileSync(await compile(modules[name]));
    const path = join(root, 'wasm', 'modules', `${name}.wasm`);
    if (!args.includes('--check')) {
      writeFileSync(path, built);
      console.log(`${name}.wasm: ${built.length} bytes`);
    } else if (!existsSync(path) || !built.equals(readFileSync(path))) {
      console.error(`wasm/modules/${name}.wasm does not match its sources. Run ./build.sh wasm.`);
      process.exitCode = 1;
    }
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await main(process.argv.slice(2));
