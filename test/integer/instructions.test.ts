import { describe, expect, test } from 'vitest';
import { compile } from '../../tools/compile.ts';
import { run } from '../../tools/process.ts';
import { emcc } from '../../tools/toolchains.ts';
import { moduleBuild } from '../../wasm/build.ts';
import { integerTargets } from '../parity/targets/integer.ts';
import { oracle } from '../parity/targets/portable.ts';
import { wasm2wat } from '../parity/targets/wasm.ts';
import { needs } from '../support/needs.ts';

/** What computes on, compares or converts a floating-point number. Moves and bit operations do not. */
const NATIVE = {
  x64: /(?<=: +\t)v?(?:(?:add|sub|mul|div|sqrt|min|max|round|rcp|rsqrt|hadd|hsub|addsub|dp|u?comi|cmp\w*)[sp][sd]|cvt\w+|f\w+)\b/g,
  arm64: /(?<=: +\t)(?:f(?!mov|neg|abs)\w+|[su]cvtf)\b/g,
}[process.arch];
const WASM =
  /\bf(?:32|64)(?:x\d)?\.(?!load|store|const|reinterpret|neg|abs|copysign)\w+|\bi\w+\.trunc\w+/g;

const found = (listing, pattern) => [...new Set(listing.match(pattern))];

describe('the integer backend has no floating-point arithmetic', () => {
  test.runIf(NATIVE)('in its native objects', async (context) => {
    const native = integerTargets.find(({ name }) => name === 'integer');
    needs(context, ...native.needs, ...oracle.needs);
    expect(found(await oracle.disassemble(), NATIVE).length).toBeGreaterThan(4);
    const listing = await native.disassemble();
    expect(listing).toContain('<fsimd_integer_binary64_add>:');
    expect(found(listing, NATIVE)).toEqual([]);
  });

  // The modules link no library and import nothing, so no routine like __multi3 can hide in one.
  test('in its WebAssembly module', async (context) => {
    needs(context, emcc, wasm2wat);
    const textOf = async (backend) =>
      (await run([wasm2wat, await compile(moduleBuild(backend, false))])).toString();
    expect(found(await textOf('portable'), WASM)).toEqual(
      expect.arrayContaining(['f64.add', 'f64.mul', 'f64.div', 'f64.sqrt', 'f64.convert_i32_s']),
    );
    const text = await textOf('integer');
    expect(text).toContain('i32.clz');
    expect(text).not.toContain('(import ');
    expect(found(text, WASM)).toEqual([]);
  });
});
