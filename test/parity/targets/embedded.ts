import { compile } from '../../../tools/compile.ts';
import { run } from '../../../tools/process.ts';
import { ARM_GCC, boardBuild, clangFor, emulate, M4_GCC, QEMU } from '../../embedded/board.ts';
import { decodeReplies, encodeRequests } from '../protocol.ts';
import { disassembleProgram, withProbe } from '../target.ts';

export function boardTarget({ name, compiler, backend, board, share }) {
  const probe = withProbe(boardBuild(compiler, backend), [
    'test/parity/probe/cortex-m4/semihosted.c',
  ]);
  return {
    name,
    backend,
    share,
    probe,
    needs: [compiler[0], ARM_GCC, QEMU, 'llvm-objdump-19'],
    disassemble: () => disassembleProgram(probe),
    execute: async (requests) =>
      decodeReplies(
        await run(emulate(await compile(probe), board), { input: encodeRequests(requests) }),
      ),
  };
}

export const embeddedTargets = [
  boardTarget({
    name: 'cortex-m4',
    compiler: M4_GCC,
    backend: 'cortex_m4',
    board: 'mps2-an386',
    share: 0.02,
  }),
  boardTarget({
    name: 'portable-32-bit',
    compiler: clangFor('cortex-m7', 'hard'),
    backend: 'portable',
    board: 'mps2-an500',
    share: 0.02,
  }),
];
