// Counts the instructions of the probe's routines under an emulator.
import { encodeRequests, type Request } from '../../test/parity/protocol.ts';
import { type Build, cached, compile } from '../../tools/compile.ts';
import { attempt, root, run } from '../../tools/process.ts';

/** One count for each COUNTED statement that the requests reach, in order. */
export type Counter = (requests: Request[]) => Promise<number[]>;

/** One of the paper's instruction-set configurations, with the paper's figures for it. */
export interface Configuration {
  name: string;
  ours: Counter;
  /** Portable C, with the same compiler and flags. */
  portable: Counter;
  paper: {
    baseSampler: number;
    /** Falcon-512, then Falcon-1024. */
    signingGain: [number, number];
    fft?: [number, number];
    inverseFft?: [number, number];
  };
}

export async function icountPlugin(): Promise<string> {
  const source = `${root}/bench/counts/icount.c`;
  const folder = await cached(source, (cwd) =>
    run(['clang-19', '-O2', '-shared', '-fPIC', source, '-o', 'icount.so'], { cwd }),
  );
  return `${folder}/icount.so`;
}

/** Marks come in pairs, and the second of each ends a counted statement. */
export const parseCounts = (log: string): number[] =>
  [...log.matchAll(/icount (\d+)/g)].filter((_, i) => i % 2 === 1).map((match) => Number(match[1]));

/** For a statically linked probe under user-mode QEMU. */
export const qemuCounter =
  ({ probe, emulator }: { probe: Build; emulator: string[] }): Counter =>
  async (requests) => {
    const command = [...emulator, '-plugin', await icountPlugin(), await compile(probe)];
    const { status, stderr } = await attempt(command, { input: encodeRequests(requests) });
    if (status !== 0) throw new Error(`${emulator[0]} ended with ${status}: ${stderr.slice(-500)}`);
    return parseCounts(stderr);
  };
