// Constant time where Valgrind does not run. replay/replay.c has the method.
import { describe, test } from 'vitest';
import { compile } from '../../tools/compile.ts';
import { attempt, run } from '../../tools/process.ts';
import { concat, u32 } from '../support/bytes.ts';
import { needs } from '../support/needs.ts';
import { dividingFunctions, withDivision } from './divisions.ts';
import { declassifyBy } from './hook.ts';
import { before, branchOn, inEverySignature, LEAKS, loadAt } from './leaks.ts';
import { atLength } from './length.ts';
import { ALGORAND, COMPRESSED, planFor, plans, ROUND3, TAPE } from './plans.ts';
import { hostHasAvx512, machines } from './replay/machines.ts';
import { byPlugin, bySteps, inReplay } from './replay/tracers.ts';

const TIMEOUT = 3_600_000;

/** QEMU has no AVX-512. */
const tracerOf = (name) => (name === 'avx512' ? bySteps : byPlugin);

function tracedBuild([name, compiler, level], native = undefined) {
  const { build } = machines[name][compiler];
  return {
    ...build,
    compiler: [...build.compiler, level, '-g1', ...declassifyBy('tape')],
    sources: [...build.sources, inReplay('replay.c'), TAPE, tracerOf(name).source],
    native,
  };
}

/** Replays the `traced` calls of a plan. `parted` tells how the runs differ, and in which lines. */
async function replay(row, plan, { traced, runs = 2, native = undefined }) {
  const [name, compiler] = row;
  const program = await compile(tracedBuild(row, native));
  const { options, env } = await tracerOf(name).prepare(program);
  const mask = traced.reduce((bits, call) => bits | (1 << plan.calls.indexOf(call)), 0);
  const words = [plan.index, runs, mask, ...plan.calls.map(({ choice }) => choice)];
  const { status, stdout, stderr } = await attempt(
    machines[name][compiler].command(program, options),
    { input: concat(...words.map(u32)), env, timeout: TIMEOUT },
  );
  const [, kind, address] = stderr.match(/^parted (\w+) (\w+)/m) ?? [];
  return {
    status,
    parted: kind && `${kind} in ${await run(['llvm-symbolizer-19', '-pse', program, address])}`,
    matches: [...stderr.matchAll(/^same (\d+)/gm)].map(([, events]) => Number(events)),
    ties: [...stdout.subarray(0, plan.calls.length)],
    backend: stdout.subarray(plan.calls.length).toString(),
  };
}

function prepare(context, [name, compiler]) {
  const tools = ['clang-19', 'llvm-symbolizer-19', 'llvm-objdump-19'];
  needs(context, ...tools, ...machines[name][compiler].needs);
  if (name === 'avx512' && !hostHasAvx512()) context.skip('needs a processor with AVX-512');
}

const matrix = Object.entries(machines).flatMap(([name, compilers]) =>
  Object.keys(compilers).flatMap((compiler) =>
    ['-O2', '-O3', '-Os'].map((level) => [name, compiler, level]),
  ),
);

/** Each backend once, and each instruction set that has two backends with both compilers. */
const QUICK = [
  ['neon', 'gcc', '-O2'],
  ['neon-sha3', 'clang', '-O2'],
  ['rv64', 'gcc', '-O2'],
  ['rvv-128', 'clang', '-O2'],
  ['cortex-m4', 'gcc', '-O2'],
  ['avx512', 'clang', '-O2'],
];
const quickRow = (name) => QUICK.find((row) => row[0] === name);
const named = (plan, pattern) => plan.calls.filter(({ name }) => pattern.test(name));

/** A step costs a signal, some 15 µs. So the quick audit steps through one signature with each
 * sampler, and takes the format whose hashing is shortest. */
const isBrief = (name) => name === 'avx512' && !atLength;

/** The plans of a row, each with the calls to trace. */
async function workOf(name, isThorough) {
  const whole = (plan) => [plan, plan.calls];
  if (isThorough) return (await plans()).map(whole);
  if (isBrief(name)) {
    const plan = await planFor(ROUND3, COMPRESSED);
    return [[plan, named(plan, /^(SIGN|STREAM)$/)]];
  }
  const algorand = await planFor(ALGORAND);
  return [whole(await planFor()), [algorand, named(algorand, /^(PREPARE|SIGN|STREAM)$/)]];
}

describe('a replay with other secrets', { timeout: TIMEOUT }, () => {
  test.concurrent.for(atLength ? matrix : QUICK)('%s, %s %s', async (row, context) => {
    prepare(context, row);
    const [name, , level] = row;
    const isThorough = atLength && level === '-O2' && name !== 'avx512';
    const runs = isThorough ? 3 : 2;
    for (const [plan, traced] of await workOf(name, isThorough)) {
      const result = await replay(row, plan, { traced, runs });
      context.expect(result.parted, `scheme ${plan.index}`).toBeUndefined();
      context.expect(result).toMatchObject({
        status: 0,
        backend: tracedBuild(row).backends[0],
        ties: plan.calls.map(({ ties }) => ties),
      });
      context.expect(result.matches).toHaveLength(traced.length * (runs - 1));
      const events = result.matches.reduce((sum, count) => sum + count);
      console.log(`${row.join(' ')}, scheme ${plan.index}: ${events} addresses matched`);
    }
    context.expect(await dividingFunctions(tracedBuild(row))).toEqual([]);
  });

  // QEMU makes a vector's accesses in a helper, by another path than a scalar's.
  const gather = [
    'vsetivli zero, 1, e32, m1, ta, ma',
    'vle32.v v8, (%0)',
    'vand.vi v8, v8, 12',
    'vluxei32.v v8, (%0), v8',
  ].join('\\n');
  // A conversion is the shortest call to step through.
  const inConversion = (kind, statement) =>
    before(kind, 'convert_secret_key', 'scheme/sign/signer.c', 'ntt_inverse(b->f,', statement);
  /** A gather whose indices are the key's low bytes, shifted right, in the lanes that `mask` selects. */
  const gatherByKey = (vector, mask, shift = 0) => {
    const code = [
      `vpmovzxwd (%0), %%${vector}`,
      `vpslld $24, %%${vector}, %%${vector}`,
      `vpsrld $${24 + shift}, %%${vector}, %%${vector}`,
      'kmovw %1, %%k3',
      `vpgatherdd (%0,%%${vector},2), %%zmm0%{%%k3%}`,
    ].join('\\n');
    const operands = `: : "r"(b->f), "r"((uint32_t)${mask}) : "zmm0", "${vector}", "k3", "memory"`;
    return inConversion('address', `__asm__ volatile("${code}" ${operands});`);
  };
  // A signal's frame keeps each of the first four in another place.
  const gathers = {
    'a gather in lanes 0 to 3': gatherByKey('zmm5', '0x000f'),
    'a gather in lanes 4 to 7': gatherByKey('zmm5', '0x00f0'),
    'a gather in lanes 8 to 15': gatherByKey('zmm5', '0xff00'),
    'a gather by a high register': gatherByKey('zmm21', '0xffff'),
    'a gather under a secret mask': gatherByKey('zmm5', 'b->f[0]', 8),
  };
  const leaks = {
    ...LEAKS,
    ...gathers,
    'a branch on the key': inConversion('branch', branchOn('b->f[0]')),
    'an address from the key': inConversion('address', loadAt('b->g', 'b->f[0]')),
    'a gather': inEverySignature(
      'address',
      `__asm__ volatile("${gather}" : : "r"(z + i) : "v8", "vl", "vtype");`,
    ),
  };

  test.concurrent.for([
    ['neon', 'an address', 'SIGN'],
    ['neon', 'a branch on an undecided candidate', 'SIGN'],
    ['neon-sha3', 'a branch in sampler 2', 'STREAM'],
    ['rv64', 'a branch in a tie', 'LOW_MEMORY_STREAM'],
    ['rv64', 'a branch in verification', 'VERIFY'],
    ['rv64', "a branch in a tie of Algorand's", 'SIGN'],
    ['rvv-128', 'a gather', 'SIGN'],
    ['cortex-m4', 'a branch in a tie', 'SIGN'],
    ['cortex-m4', 'an address', 'SIGN'],
    ['avx512', 'a branch on the key', 'CONVERT'],
    ['avx512', 'an address from the key', 'CONVERT'],
    ...Object.keys(gathers).map((fault) => ['avx512', fault, 'CONVERT']),
    ...(atLength ? [['avx512', 'a branch in a tie', 'STREAM']] : []),
  ])('%s: catches %s, in %s', async ([name, fault, call], context) => {
    prepare(context, quickRow(name));
    const { kind, within, plant, framing } = leaks[fault];
    const plan = await planFor(framing);
    const traced = named(plan, new RegExp(`^${call}$`));
    const { parted } = await replay(quickRow(name), plan, { traced, native: await plant() });
    context.expect(parted).toMatch(new RegExp(`^${kind} in .*${within}`, 's'));
  });

  test.concurrent.for([
    ['at public indices', gatherByKey('zmm5', '0xffff', 8)],
    ['whose secret indices are masked off', gatherByKey('zmm5', '0')],
  ])('avx512: passes a gather %s', async ([, { plant }], context) => {
    prepare(context, quickRow('avx512'));
    const plan = await planFor();
    const traced = named(plan, /^CONVERT$/);
    const result = await replay(quickRow('avx512'), plan, { traced, native: await plant() });
    context.expect(result).toMatchObject({ status: 0, parted: undefined });
    context.expect(result.matches).toHaveLength(traced.length);
  });

  test.concurrent.for(['neon', 'rv64', 'rvv-128', 'cortex-m4'])(
    '%s: catches a division',
    async (name, context) => {
      prepare(context, quickRow(name));
      const build = tracedBuild(quickRow(name), await withDivision());
      context.expect(await dividingFunctions(build)).not.toEqual([]);
    },
  );
});
