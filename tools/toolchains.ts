// Where build.sh puts the pinned toolchains.
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';

const cache =
  process.env.FALCON_SIMD_TOOLS ??
  join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'falcon-simd');

/** A file of one of the toolchains that tools/setup.sh installs. */
export const toolPath = (toolchain: string, ...path: string[]): string =>
  join(cache, toolchain, ...path);

export const emcc = toolPath('emscripten', 'bin', 'emcc');

/** Emscripten's folder also holds a Node, a Python and a clang, so only its own calls see it. */
export const emscriptenEnv = { PATH: toolPath('emscripten', 'bin') + delimiter + process.env.PATH };
