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

/** An AVX-512 gather or scatter: the fields of `address_sources` that follow the first. */
function vectorSources(instruction) {
  const [, indexType, valueType] = instruction.match(/^vp?(?:gather|scatter)([dq])(\w+)/) ?? [];
  const [, mask] = instruction.match(/\{%k(\d)\}/) ?? [];
  if (!indexType || !mask) return [];
  const [, indexWidth, indexVector] = instruction.match(/,%([xyz])mm(\d+)(?:,\d)?\)/);
  const [, valueWidth] = instruction.match(/\s%([xyz])mm/);
  const sizes = { x: 16, y: 32, z: 64, d: 4, ps: 4, q: 8, pd: 8 };
  const lanes = Math.min(
    sizes[indexWidth] / sizes[indexType],
    sizes[valueWidth] / sizes[valueType],
  );
  return [lanes, sizes[indexType], Number(indexVector), Number(mask)];
}

/** An `address_sources` of trace_steps.c for each address of code. An instruction that makes its
 * addresses in any other way gets every bit, which ends the trace. */
function registerTable(listing) {
  const fields = 5;
  const lines = [...listing.matchAll(/^ +([\da-f]+): +\t([^#\n]*)/gm)];
  const table = new Uint16Array(fields * (Number.parseInt(lines.at(-1)[1], 16) + 1));
  for (const [, address, instruction] of lines) {
    const at = fields * Number.parseInt(address, 16);
    const vector = vectorSources(instruction);
    table.set(vector, at + 1);
    for (const name of addressRegisters(instruction)) {
      if (REGISTERS.includes(name)) table[at] |= 1 << REGISTERS.indexOf(name);
      else if (vector.length === 0 || !name.includes('mm')) table[at] = 0xffff;
    }
  }
  return table;
}

export const bySteps = {
  source: inReplay('trace_steps.c'),
  async prepare(program) {
    const key = [program, readFileSync(inReplay('tracers.ts'), 'utf8')];
    const folder = await cached(key, async (cwd) => {
      const listing = await run(['llvm-objdump-19', '-d', '--no-show-raw-insn', program]);
      writeFileSync(join(cwd, 'table'), registerTable(listing.toString()));
    });
    return { options: [], env: { ADDRESS_REGISTERS: join(folder, 'table') } };
  },
};
