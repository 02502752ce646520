// Builds for a bare Cortex-M, and runs the result under QEMU.
import type { Build } from '../../tools/compile.ts';
import { root } from '../../tools/process.ts';

export const [ARM_GCC, QEMU] = ['arm-none-eabi-gcc', 'qemu-system-arm'];

const BOARD = 'examples/firmware/board';

/** With the flags of Pornin's "Falcon on ARM Cortex-M4: an Update". */
export const M4_GCC = [
  ARM_GCC,
  '-O2',
  '-mthumb',
  '-mcpu=cortex-m4',
  '-mfloat-abi=hard',
  '-mfpu=fpv4-sp-d16',
];

export const clangFor = (cpu: string, floatAbi: string): string[] => [
  'clang-19',
  '-O2',
  '--target=thumbv7em-none-eabi',
  '-fshort-enums',
  `-mcpu=${cpu}`,
  `-mfloat-abi=${floatAbi}`,
];

/** gcc links for both compilers, since it knows which libgcc suits the processor. */
export const bareLinker = (compiler: string[]): string[] => [
  ARM_GCC,
  ...compiler.filter((flag) => flag.startsWith('-m')),
  '-nostdlib',
  '-Wl,--gc-sections,-z,noexecstack',
];

export const boardBuild = (compiler: string[], backend: string, sources: string[] = []): Build => ({
  compiler: [...compiler, '-ffreestanding', '-ffixed-r9', '-ffunction-sections', '-fdata-sections'],
  backends: [backend],
  sources: [`${BOARD}/board.c`, `${BOARD}/memory.c`, ...sources],
  linker: [...bareLinker(compiler), '-T', `${root}/${BOARD}/link.ld`],
  libraries: ['-lgcc'],
});

/** The board mps2-an386 has a Cortex-M4, and mps2-an500 a Cortex-M7 with hardware doubles. */
export const emulate = (program: string, board = 'mps2-an386'): string[] => [
  QEMU,
  ...['-M', board, '-kernel', program],
  ...['-display', '-monitor', '-serial', '-nic'].flatMap((device) => [device, 'none']),
  ...['-semihosting-config', 'enable=on,target=native'],
];

/** The lines of a GNU disassembly that name r9. */
export const usesR9 = (listing: string): string[] =>
  listing.split('\n').filter((line) => /\b(r9|sb)\b/.test(line));
