// The two ways to trace a program: a plugin under QEMU, and single steps on the host.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cached } from '../../../tools/compile.ts';
import { root, run } from '../../../tools/process.ts';

export const inReplay = (name) => join(root, 'test/audit/replay', name);

/** Each has a source to link, and gives a program's emulator options and environment. */
export const byPlugin = {
  source: inReplay('trace_marks.c'),
  async prepare() {
    const texts = ['plugin.c', 'comparison.h'].map((name) => readFileSync(inReplay(name), 'utf8'));
    const command = [
      'clang-19',
      '-O2',
      '-shared',
      '-fPIC',
      inReplay('plugin.c'),
      '-o',
      'plugin.so',
    ];
    const folder = await cached([command, texts], (cwd) => run(command, { cwd }));
    return { options: ['-plugin', join(folder, 'plugin.so')], env: {} };
  },
};

/** In the order in which Linux saves them for a signal. */
const REGISTERS = 'r8 r9 r10 r11 r12 r13 r14 r15 rdi rsi rbp rbx rdx rax rcx rsp'.split(' ');

function addressRegisters(instruction) {
  if (/^(lea|nop)/.test(instruction)) return [];
  if (/^(push|pop|call|ret)/.test(instruction)) return ['rsp', ...inBrackets(instruction)];
  return inBrackets(instruction);
}

const inBrackets = (instruction) =>
  (instruction.match(/\([%,].*?\)/g) ?? [])
    .flatMap((operand) => operand.match(/(?<=%)\w+/g))
    .filter((name) => name !== 'rip');

/** A vector of addresses cannot be traced in this way. It gets every bit, which ends the trace. */
function registerTable(listing) {
  const lines = [...listing.matchAll(/^ +([\da-f]+): +\t([^#\n]*)/gm)];
  const table = new Uint16Array(Number.parseInt(lines.at(-1)[1], 16) + 1);
  for (const [, address, instruction] of lines) {
    for (const name of addressRegisters(instruction)) {
      const bits = REGISTERS.includes(name) ? 1 << REGISTERS.indexOf(name) : 0xffff;
      table[Number.parseInt(address, 16)] |= bits;
    }
  }
  return table;
}

export const bySteps = {
  source: inReplay('trace_steps.c'),
  async prepare(program) {
    const key = [program, REGISTERS, `${addressRegisters}${inBrackets}${registerTable}`];
    const folder = await cached(key, async (cwd) => {
      const listing = await run(['llvm-objdump-19', '-d', '--no-show-raw-insn', program]);
      writeFileSync(join(cwd, 'table'), registerTable(listing.toString()));
    });
    return { options: [], env: { ADDRESS_REGISTERS: join(folder, 'table') } };
  },
};
