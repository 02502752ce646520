// No input can overflow a backend's NTT or leave a value off centre. Random inputs come nowhere near
// the worst case, so each model takes the exact worst result of each reduction, over every operand
// and multiplier, and carries it through the layers.
import { expect, test } from 'vitest';
import { backendNames, NATIVE, readBackend } from '../../tools/sources.ts';
import { variantOfNative } from '../../tools/variant.ts';
import { sha256 } from '../support/bytes.ts';
import { Demands } from './ntt/bounds.ts';
import { neon, rvv, vector } from './ntt/lane-models.ts';
import { codeOf, readerOf } from './ntt/source.ts';
import { cortexM4, rv64, scalar } from './ntt/word-models.ts';

/** Each model, and the files that it describes. */
const MODELS = {
  scalar: [scalar, 'kernels/scalar/ntt.c', 'core/modq.h'],
  vector: [vector, 'kernels/vector/ntt.c'],
  neon: [neon, ...['ntt.c', 'ntt_values.c', 'barrett.h'].map((file) => `backends/neon/${file}`)],
  rv64: [rv64, 'backends/rv64/ntt.c'],
  rvv: [rvv, 'backends/rvv/ntt.c'],
  cortex_m4: [cortexM4, 'backends/cortex_m4/ntt.c', 'backends/cortex_m4/dsp.h'],
};
const FILES = Object.values(MODELS).flatMap(([, ...files]) => files);

function demandsOf(name, native) {
  const [model, ...files] = MODELS[name];
  const demands = new Demands();
  model(readerOf(files.map((file) => codeOf(native, file)).join('')), demands);
  return demands;
}

test.for(Object.keys(MODELS))('%s stays within its bounds', (name) => {
  const demands = demandsOf(name, NATIVE);
  const lines = [...demands.all].map(([what, { worst, limit }]) => `${what}: ${worst} of ${limit}`);
  console.log(`${name}\n  ${lines.join('\n  ')}`);
  expect(demands.unmet()).toEqual([]);
});

test("every backend's NTT has a model", () => {
  const used = backendNames().flatMap((backend) => readBackend(backend).kernels.ntt);
  expect(used.filter((file) => !FILES.includes(file))).toEqual([]);
});

// A model reads constants and schedules from the code, but cannot follow a change of its shape.
// After such a change, bring the model into line, and then run this file with --update.
test('the code is that which the models were written from', async () => {
  const lines = FILES.map((file) => `${sha256(codeOf(NATIVE, file)).slice(0, 16)} ${file}\n`);
  await expect(lines.join('')).toMatchFileSnapshot('ntt/modelled.txt');
});

test.for([
  ['scalar', 'a shrunk value', 'core/modq.h', '21844U', '21843U'],
  ['vector', 'forward in a lane', 'kernels/vector/ntt.c', 'layer % 2 == 0', 'layer % 2 == 1'],
  ['neon', 'forward in a lane', 'backends/neon/ntt.c', 'CENTRED_ROWS = 5', 'CENTRED_ROWS = 6'],
  ['neon', 'before centring', 'backends/neon/barrett.h', '(a, 5461)', '(a, 5460)'],
  ['rv64', 'forward, below the lift', 'backends/rv64/ntt.c', '= 6 * Q', '= 5 * Q'],
  ['rvv', 'before centring', 'backends/rvv/ntt.c', 'mul_round(a, 3,', 'mul_round(a, 4,'],
  ['cortex_m4', "a fraction's error, in 2^-16", 'backends/cortex_m4/dsp.h', '-7130', '-7100'],
])('%s: catches a fault of "%s"', async ([name, demand, file, ...edit]) => {
  expect(demandsOf(name, await variantOfNative({ [file]: edit })).unmet()).toContain(demand);
});
