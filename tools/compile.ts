// Compiles the C core outside CMake, for WebAssembly and for the many builds of the tests.
// Results are kept under build/ and reused until a source or a flag changes.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { attempt, root, run } from './process.ts';
import { backendUnit, dispatchFlag, NATIVE, readSources, whole } from './sources.ts';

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
  /** Optimises the cold files of sources.json for size. */
  smallWhereCold?: boolean;
  /** The link command, less its inputs and output. The compiler, unless given. */
  linker?: string[];
  /** What follows the inputs in the link command. */
  libraries?: string[];
  /** Another copy of native/, such as one with a planted fault. */
  native?: string;
  /** The library as another build made it. Then only the more files above are compiled. */
  prebuilt?: () => Promise<string>;
  /** Leaves out CORE_FLAGS, as a careless build would. */
  careless?: boolean;
  /** The result's file name, where the linker would not leave it as `program`. */
  output?: string;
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

/** Hashes a file, and whatever it includes from the command's folders or by the command's macros. */
function digestSources(file: string, command: string[]): string {
  const folders = command.filter((flag) => flag.startsWith('-I')).map((flag) => flag.slice(2));
  const hash = createHash('sha256');
  const pending = new Set([file]);
  for (const file of pending) {
    const text = readFileSync(file, 'utf8');
    hash.update(text);
    for (const [, quoted, macro] of text.matchAll(/^#\s*include (?:"(.+?)"|(\w+))/gm)) {
      const name = quoted ?? command.find((flag) => flag.startsWith(`-D${macro}=`))?.split('"')[1];
      const found =
        name && [dirname(file), ...folders].map((at) => join(at, name)).find(existsSync);
      if (found) pending.add(found);
    }
  }
  return hash.digest('hex');
}

const versions = new Map<string, Promise<string>>();

/** Part of each key, so that a new compiler or linker under an old name reuses nothing. */
export function versionOf(program: string, env?: NodeJS.ProcessEnv): Promise<string> {
  // emcc prints its own version for --version, and its clang's only for -v.
  const ask = async (): Promise<string> => {
    const flag = basename(program) === 'emcc' ? '-v' : '--version';
    const { stdout, stderr } = await attempt([program, flag], { env });
    return `${stdout}${stderr}`.match(/^.*\d\.\d.*$/gm)?.join() ?? '';
  };
  const version = versions.get(program) ?? ask();
  versions.set(program, version);
  return version;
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
  const native = build.native ?? NATIVE;
  const command = [
    build.compiler[0],
    ...(build.careless ? [] : CORE_FLAGS),
    ...build.compiler.slice(1),
    ...flags,
    `-I${native}`,
    `-I${native}/include`,
  ];
  const version = await versionOf(command[0], build.env);
  const small = build.smallWhereCold
    ? readSources(native).cold.map((file) => join(native, file))
    : [];
  // An altered copy of native/ then compiles only the files that its changes reach.
  const portable = (words: string[]): string[] =>
    words.map((word) => word.replace(native, 'native'));
  const objects: string[] = [];
  for (const source of sources) {
    const name = `${basename(source).slice(0, -2)}.o`;
    const words = [...command, ...(small.includes(source) ? ['-Os'] : []), '-c', source];
    const folder = await cached(
      [version, ...portable(words), digestSources(source, command)],
      (cwd) => run([...words, '-o', name], { cwd, env: build.env }),
    );
    objects.push(join(folder, name));
  }
  return objects;
}

/** The object files of the library and of the build's own sources. */
export async function compileObjects(build: Build): Promise<string[]> {
  const native = build.native ?? NATIVE;
  const own = (paths: string[] = []): string[] =>
    paths.map((path) =>
      resolve(
        root,
        path.replace(/^native(?=\/)/, () => native),
      ),
    );
  const core = (files: string[]): string[] => (build.prebuilt ? [] : files);
  const shared = [
    ...core(whole(readSources(native).once).map((file) => join(native, file))),
    ...own(build.sources),
  ];
  const parts = await Promise.all([
    compileFiles(build, [dispatchFlag(build.backends)], shared),
    ...build.backends.map((backend) => {
      const { flags, sources } = backendUnit(backend, native);
      return compileFiles(build, flags, [...core(sources), ...own(build.backendSources)]);
    }),
    build.prebuilt?.() ?? [],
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
  const output = build.output ?? 'program';
  const folder = await cached([await versionOf(command[0], build.env), command, scripts], (cwd) =>
    run([...command, '-o', output], { cwd, env: build.env }),
  );
  return join(folder, output);
}
