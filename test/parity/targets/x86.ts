import { existsSync, readFileSync } from 'node:fs';
import { hostedTarget } from '../target.ts';
import { bochsTarget } from './bochs.ts';

/** From the kernel, so that the dispatcher is not its own judge. */
const hostFlags = existsSync('/proc/cpuinfo')
  ? (readFileSync('/proc/cpuinfo', 'utf8')
      .match(/^flags\s*:(.*)/m)?.[1]
      .split(' ') ?? [])
  : [];
const hostHas = (...flags: string[]): boolean => flags.every((flag) => hostFlags.includes(flag));
const hostHasAvx2 = hostHas('avx2', 'bmi1', 'bmi2');

/** What the default library must pick here. */
export const hostBackend = !hostHasAvx2 ? 'sse2' : hostHas('avx512f') ? 'avx512' : 'avx2';

export const qemuX86 = (cpu: string): string[] => ['qemu-x86_64', '-cpu', cpu];
export const SSE2_ONLY = 'qemu64,-sse3';

/** The default library from one backend down. Builds with one compiler share their object files. */
export function libraryFrom(best: string, compiler = 'clang-19') {
  const backends = ['avx512', 'avx2', 'sse2'];
  return { compiler: [compiler, '-O2'], backends: backends.slice(backends.indexOf(best)) };
}

const library = libraryFrom('avx512');
const EMULATED_SHARE = 0.005;

/** A host that has a better backend than the row's would pick it, so the build goes without. */
const avx2Target = (name: string, compiler: string) =>
  hostedTarget({
    name,
    build: libraryFrom('avx2', compiler),
    ...(hostHasAvx2 ? {} : { emulator: qemuX86('Haswell'), share: EMULATED_SHARE }),
  });

const inQemu = (name: string, backend: string, cpu: string) =>
  hostedTarget({ name, backend, build: library, emulator: qemuX86(cpu), share: EMULATED_SHARE });

export const x86Targets = [
  hostedTarget({ name: 'sse2', build: libraryFrom('sse2') }),
  avx2Target('avx2', 'clang-19'),
  avx2Target('avx2-gcc', 'gcc'),
  hostHasAvx2 && hostHas('avx512f')
    ? hostedTarget({ name: 'avx512', build: library })
    : bochsTarget({ name: 'avx512', build: library, share: EMULATED_SHARE }),
  inQemu('dispatch-sse2-only', 'sse2', SSE2_ONLY),
  inQemu('dispatch-avx-only', 'sse2', 'SandyBridge'),
  inQemu('dispatch-avx2', 'avx2', 'Haswell'),
  inQemu('dispatch-no-osxsave', 'sse2', 'Haswell,-xsave'),
];
