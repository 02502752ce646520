// Runs the probe on a bare x86 machine in Bochs, which has AVX-512 where QEMU does not.
// probe/bochs/machine.h is the guest's side.
import { mkdtemp, open, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Build, compile } from '../../../tools/compile.ts';
import { attempt, root } from '../../../tools/process.ts';
import { decodeReplies, encodeRequests, type Request } from '../protocol.ts';
import { disassembleProgram, withProbe } from '../target.ts';

export interface Machine {
  model: string;
  /** The register sets that the system enables, of those that the model has. */
  xcr0: number;
}

export const SKYLAKE_X: Machine = { model: 'corei7_skylake_x', xcr0: 0xe7 };
export const BOCHS_NEEDS = ['clang-19', 'ld.lld-19', 'bochs'];

const SECTOR = 512;
const CYLINDER = 16 * 63 * SECTOR;
/** The disk is a sparse file, so room costs nothing. */
const REPLY_ROOM = 2 ** 28;
/** Where boot.S keeps the three words that the host fills in. */
const SETTINGS_OFFSET = SECTOR - 14;

const inGuest = (name: string): string => join(root, 'test/parity/probe/bochs', name);

/** A disk image of the probe. Its backends are the same object files as a hosted probe's. */
export const bochsProbe = (build: Build, { counting = false } = {}): Build => ({
  ...withProbe(
    build,
    ['boot.S', 'guest.c', 'memory.c', ...(counting ? ['count.c'] : [])].map(inGuest),
  ),
  linker: [
    'ld.lld-19',
    '--oformat=binary',
    '-T',
    inGuest('image.ld'),
    ...(counting ? ['--wrap=icount_mark'] : []),
  ],
});

const configuration = (model: string, cylinders: number): string => `
megs: 16
cpu: model=${model}, ips=50000000, reset_on_triple_fault=0
clock: sync=none, time0=1
romimage: file=/usr/share/bochs/BIOS-bochs-latest, options=fastboot
vgaromimage: file=/usr/share/vgabios/vgabios.bin
ata0-master: type=disk, path=disk, mode=flat, cylinders=${cylinders}, heads=16, spt=63
boot: disk
display_library: term
port_e9_hack: enabled=1
speaker: enabled=0
sound: driver=dummy
panic: action=fatal
log: log
`;

/** Boots the probe and serves the requests. Throws, with the end of Bochs's log, if the guest dies. */
export async function runInBochs(
  probe: Build,
  { model, xcr0 }: Machine,
  requests: Request[],
): Promise<{ replies: Uint8Array[]; printed: string }> {
  const image = await readFile(await compile(probe));
  const input = encodeRequests(requests);
  const requestSector = Math.ceil(image.length / SECTOR);
  const replySector = requestSector + Math.ceil(input.length / SECTOR);
  const cylinders = Math.ceil((replySector * SECTOR + REPLY_ROOM) / CYLINDER);
  for (const [i, word] of [xcr0, requestSector, replySector].entries()) {
    image.writeUInt32LE(word, SETTINGS_OFFSET + 4 * i);
  }

  const cwd = await mkdtemp(join(tmpdir(), 'falcon-simd-bochs-'));
  const disk = await open(join(cwd, 'disk'), 'w+');
  try {
    await disk.truncate(cylinders * CYLINDER);
    await disk.write(image, 0, image.length, 0);
    await disk.write(input, 0, input.length, requestSector * SECTOR);
    await writeFile(join(cwd, 'bochsrc'), configuration(model, cylinders));
    // Debian's build starts in its debugger, and returns there after a triple fault.
    await writeFile(join(cwd, 'commands'), 'continue\nquit\n');
    // The exit status is 1 even after a clean shutdown.
    const { stdout, stderr } = await attempt(['bochs', '-q', '-f', 'bochsrc', '-rc', 'commands'], {
      cwd,
      env: { TERM: 'dumb' },
    });
    const printed = stdout.toString('latin1');
    const size = printed.match(/replied (\d+)/)?.[1];
    if (size === undefined) {
      const log = await readFile(join(cwd, 'log'), 'latin1').catch(() => stderr);
      throw new Error(`The probe died on Bochs's ${model}:\n${log.slice(-4000)}`);
    }
    const output = Buffer.alloc(Number(size));
    await disk.read(output, 0, output.length, replySector * SECTOR);
    return { replies: decodeReplies(output), printed };
  } finally {
    await disk.close();
    await rm(cwd, { recursive: true });
  }
}

export function bochsTarget({ name, build, share }) {
  const probe = bochsProbe(build);
  return {
    name,
    backend: build.backends[0],
    share,
    needs: [...BOCHS_NEEDS, 'llvm-objdump-19'],
    disassemble: () => disassembleProgram(probe),
    execute: async (requests) => (await runInBochs(probe, SKYLAKE_X, requests)).replies,
  };
}
