import { type Build, compile, compileObjects } from '../../tools/compile.ts';
import { run } from '../../tools/process.ts';
import { decodeReplies, encodeRequests, type Request } from './protocol.ts';

/** One row of the parity table. */
export interface Target {
  name: string;
  /** The backend that must report itself. */
  backend: string;
  /** Programs without which the row is skipped. */
  needs: string[];
  /** The part of each heavy check that it runs, from 0 to 1. Below 1, it sits out `--long`. */
  share: number;
  /** The routines that it has, if not all. */
  routines?: string[];
  /** Disassembles the build, for the search for fused instructions. */
  disassemble(): Promise<string>;
  execute(requests: Request[]): Promise<Uint8Array[]>;
}

const inProbe = (...names) => names.map((name) => `test/parity/probe/${name}`);

/** The probe, given the sources that supply its input and output. */
export const withProbe = (build: Build, platform = inProbe('hosted.c')): Build => ({
  ...build,
  sources: [...inProbe('serve.c', 'api.c'), ...platform, ...(build.sources ?? [])],
  backendSources: [
    ...inProbe('kernels.c', 'sampler.c', 'reference.c', 'sequential.c'),
    ...(build.backendSources ?? []),
  ],
});

/** Our own objects only: a static C library has fused instructions of its own. */
export const disassembleProgram = async (build: Build) =>
  (
    await run(['llvm-objdump-19', '-d', '--no-show-raw-insn', ...(await compileObjects(build))])
  ).toString();

/** A probe on standard input and output, run directly or under a user-mode emulator. */
export function hostedTarget({
  name,
  build,
  backend = build.backends[0],
  emulator = [] as string[],
  share = 1,
  platform = inProbe('hosted.c'),
  tools = [] as string[],
}) {
  const probe = withProbe(build, platform);
  return {
    name,
    backend,
    share,
    probe,
    emulator,
    needs: [build.compiler[0], 'llvm-objdump-19', ...emulator.slice(0, 1), ...tools],
    disassemble: () => disassembleProgram(probe),
    execute: async (requests) =>
      decodeReplies(
        await run([...emulator, await compile(probe)], { input: encodeRequests(requests) }),
      ),
  };
}
