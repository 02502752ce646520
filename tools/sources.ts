// Reads native/sources.json and each backend's backend.json, as native/cmake/backends.cmake does.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './process.ts';

/** What verification needs, and what signing and key generation add. */
interface Group {
  verify: string[];
  sign: string[];
}

interface Sources {
  /** The names that every backend must map. */
  kernels: Group;
  /** Files that are compiled once, and files that are compiled for each backend. */
  once: Group;
  eachBackend: Group;
  /** Files that WebAssembly optimises for size. Speed there gains under 1% of any call. */
  cold: string[];
}

export interface Backend {
  flags: string[];
  /** More flags for clang-tidy, which name the target. */
  lint: string[];
  /** For each kernel: at most one header, and any number of sources. */
  kernels: Record<string, string[]>;
}

export const NATIVE = join(root, 'native');

const readJson = <T>(...path: string[]): T => JSON.parse(readFileSync(join(...path), 'utf8'));

export const readSources = (native = NATIVE): Sources => readJson(native, 'sources.json');
export const whole = ({ verify, sign }: Group): string[] => [...verify, ...sign];

export const backendNames = (): string[] =>
  readdirSync(join(NATIVE, 'backends'), { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => name);

export function readBackend(name: string, native = NATIVE): Backend {
  const backend = readJson<Backend>(native, 'backends', name, 'backend.json');
  const [known, mapped] = [whole(readSources(native).kernels), Object.keys(backend.kernels)];
  const unknown = mapped.find((kernel) => !known.includes(kernel));
  if (unknown) throw new Error(`The backend ${name} maps an unknown kernel: ${unknown}`);
  const missing = known.filter((kernel) => !mapped.includes(kernel));
  if (missing.length > 0) throw new Error(`The backend ${name} does not map: ${missing}`);
  return backend;
}

/** The flags and sources of one backend. A kernel's contract includes FSIMD_KERNEL_<NAME>. */
export function backendUnit(name: string, native = NATIVE): { flags: string[]; sources: string[] } {
  const { flags, kernels } = readBackend(name, native);
  const isHeader = (file: string): boolean => file.endsWith('.h');
  const headers = Object.entries(kernels).flatMap(([kernel, files]) =>
    files.filter(isHeader).map((file) => `-DFSIMD_KERNEL_${kernel.toUpperCase()}="${file}"`),
  );
  const sources = [...Object.values(kernels).flat(), ...whole(readSources(native).eachBackend)];
  return {
    flags: [...flags, `-DFSIMD_BACKEND=${name}`, ...headers],
    sources: sources.filter((file) => !isHeader(file)).map((file) => join(native, file)),
  };
}

/** The flag that gives native/dispatch its list. */
export const dispatchFlag = (backends: string[]): string =>
  `-DFSIMD_EACH_BACKEND(X,name)=${backends.map((backend) => `X(${backend},name)`).join('')}`;
