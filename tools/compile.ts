// Compiles the C core outside CMake, for WebAssembly and for the many builds of the tests.
// Results are kept under build/ and reused until a source or a flag changes.
import { createHash } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
} from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { root, run } from './process.ts';

export interface Build {
  /** The compiler, and the flags that every file gets. */
  compiler: string[];
  env?: NodeJS.ProcessEnv;
  /** Folders of native/backends, best first. */
  backends: string[];
  /** More C or assembly files, compiled once. Paths start at the repository's root. */
  sources?: string[];
  /** More C files, compiled once for each backend. */
  backendSources?: string[];
  /** Matches the paths of the files to optimise for size. */
  forSize?: RegExp;
  /** The link command, less its inputs and output. The compiler, unless given. */
  linker?: string[];
  /** What follows the inputs in the link command. */
  libraries?: string[];
  /** Another copy of native/, such as one with a planted fault. */
  native?: string;
}

interface BackendManifest {
  layers: string[];
  flags: string[];
}

export const CORE_FLAGS = [
  '-std=c11',
  '-ffp-contract=off',
  '-fno-math-errno',
  '-fno-strict-aliasing',
  '-Wall',
  '-Wextra',
  '-Werror',
];

const filesIn = (folder: string, pattern: RegExp): string[] =>
  readdirSync(folder)
    .filter((name) => pattern.test(name))
    .sort()
    .map((name) => join(folder, name));

/** The flags and sources of one backend. A file in a layer replaces its namesake in later layers and in kernels/. */
export function backendUnit(
  backend: string,
  native = join(root, 'native'),
): { flags: string[]; sources: string[] } {
  const manifest: BackendManifest = JSON.parse(
    readFileSync(join(native, 'backends', backend, 'backend.json'), 'utf8'),
  );
  const folders = [
    ...manifest.layers.map((layer) => join(native, 'backends', layer)),
    join(native, 'kernels'),
  ];
  const byName = new Map<string, string>();
  for (const folder of [...folders, join(native, 'scheme'), join(native, 'ntru')]) {
    for (const file of filesIn(folder, /\.[cS]$/)) {
      const name = basename(file).slice(0, -2);
      if (!byName.has(name)) byName.set(name, file);
    }
  }
  const flags = [
    ...manifest.flags,
    `-DFSIMD_BACKEND=${backend}`,
    ...folders.map((folder) => `-I${folder}`),
  ];
  return { flags, sources: [...byName.values()] };
}

/** Hashes a file, and whatever it includes from the given folders. */
function digestSources(files: string[], folders: string[]): string {
  const hash = createHash('sha256');
  const pending = new Set(files);
  for (const file of pending) {
    const text = readFileSync(file, 'utf8');
    hash.update(text);
    for (const [, quote, name] of text.matchAll(/^#\s*include (["<])(.+?)[">]/gm)) {
      const searched = quote === '"' ? [dirname(file), ...folders] : folders;
      const found = searched.map((folder) => join(folder, name)).find(existsSync);
      if (found) pending.add(found);
    }
  }
  return hash.digest('hex');
}

const inProgress = new Map<string, Promise<string>>();

/** Fills a folder named after `key`, unless it exists. The rename makes that safe between processes. */
export function cached(key: unknown, fill: (folder: string) => Promise<unknown>): Promise<string> {
  const folder = join(
    root,
    'build',
    'cache',
    createHash('sha256').update(JSON.stringify(key)).digest('hex').slice(0, 24),
  );
  const make = async (): Promise<string> => {
    if (existsSync(folder)) return folder;
    mkdirSync(dirname(folder), { recursive: true });
    const draft = mkdtempSync(`${folder}-`);
    try {
      await fill(draft);
      renameSync(draft, folder);
    } catch (error) {
      rmSync(draft, { recursive: true, force: true });
      if (!existsSync(folder)) throw error;
    }
    return folder;
  };
  const result = inProgress.get(folder) ?? make();
  inProgress.set(folder, result);
  return result;
}

async function compileFiles(build: Build, flags: string[], sources: string[]): Promise<string[]> {
  const native = build.native ?? join(root, 'native');
  const command = [
    build.compiler[0],
    ...CORE_FLAGS,
    ...build.compiler.slice(1),
    ...flags,
    `-I${native}`,
    `-I${native}/include`,
  ];
  const folders = command.filter((flag) => flag.startsWith('-I')).map((flag) => flag.slice(2));
  // An altered copy of native/ then compiles only the files that its changes reach.
  const portable = (words: string[]): string[] =>
    words.map((word) => word.replace(native, 'native'));
  const objects: string[] = [];
  for (const source of sources) {
    const name = `${basename(source).slice(0, -2)}.o`;
    const words = [...command, ...(build.forSize?.test(source) ? ['-Os'] : []), '-c', source];
    const folder = await cached([...portable(words), digestSources([source], folders)], (cwd) =>
      run([...words, '-o', name], { cwd, env: build.env }),
    );
    objects.push(join(folder, name));
  }
  return objects;
}

/** The object files of the library and of the build's own sources. */
export async function compileObjects(build: Build): Promise<string[]> {
  const native = build.native ?? join(root, 'native');
  const own = (paths: string[] = []): string[] => paths.map((path) => resolve(root, path));
  const shared = [
    ...filesIn(join(native, 'core'), /\.c$/),
    ...filesIn(join(native, 'dispatch'), /\.c$/),
    ...own(build.sources),
  ];
  const parts = await Promise.all([
    compileFiles(
      build,
      build.backends.map((backend, i) => `-DFSIMD_BACKEND_${i}=${backend}`),
      shared,
    ),
    ...build.backends.map((backend) => {
      const { flags, sources } = backendUnit(backend, native);
      return compileFiles(build, flags, [...sources, ...own(build.backendSources)]);
    }),
  ]);
  return parts.flat();
}

/** Compiles and links, and gives the path of the result. */
export async function compile(build: Build): Promise<string> {
  const command = [
    ...(build.linker ?? build.compiler),
    ...(await compileObjects(build)),
    ...(build.libraries ?? []),
  ];
  const scripts = command
    .filter((word) => word.endsWith('.ld'))
    .map((path) => readFileSync(path, 'utf8'));
  const folder = await cached([command, scripts], (cwd) =>
    run([...command, '-o', 'program'], { cwd, env: build.env }),
  );
  return join(folder, 'program');
}
