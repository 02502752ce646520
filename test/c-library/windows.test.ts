// The builds for Windows, under Wine.
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { falcon512 } from 'falcon-simd';
import { beforeEach, expect, test } from 'vitest';
import { run } from '../../tools/process.ts';
import { hostBackend } from '../parity/targets/x86.ts';
import { toHex } from '../support/bytes.ts';
import { needs } from '../support/needs.ts';
import {
  byCMake,
  CMAKE_NEEDS,
  declaredFunctions,
  fileIn,
  MINGW,
  output,
  partsThatPassed,
  scratchFolder,
  WINE,
} from './builds.ts';

const built = (...path) => fileIn(byCMake.windows, ...path)();

const exportsOf = async (path) =>
  new Set((await output(['llvm-readobj-19', '--coff-exports', path])).match(/(?<=Name: )\w+/g));

beforeEach((context) => needs(context, ...CMAKE_NEEDS, MINGW, 'wine', 'llvm-readobj-19'));

test('the DLL exports the API alone, and serves a program', async (context) => {
  const [dll, folder] = [await built('library', 'libfalcon_simd.dll'), scratchFolder(context)];
  expect(await exportsOf(dll)).toEqual(declaredFunctions());
  copyFileSync(dll, join(folder, 'libfalcon_simd.dll'));
  const program = join(folder, 'api.exe');
  await run([
    MINGW,
    '-Inative/include',
    'test/c-library/api.c',
    await built('library', 'libfalcon_simd.dll.a'),
    '-static',
    '-pthread',
    '-o',
    program,
  ]);
  expect(await output([...WINE, program])).toBe('0 failures\r\n');
});

test('the addon finds Node-API in a program of any name, and makes a key', async (context) => {
  const [addon, host] = [await built('addon.node'), join(scratchFolder(context), 'host.exe')];
  expect(await exportsOf(addon)).toEqual(new Set(['napi_register_module_v1']));
  await run([MINGW, '-Inative', '-Inative/include', 'test/c-library/addon_host.c', '-o', host]);
  const { publicKey } = falcon512.keygen(new Uint8Array(32));
  expect(await output([...WINE, host, addon])).toBe(
    `${hostBackend} ${toHex(publicKey)} 0 failures\r\n`,
  );
});

test('the self-test passes', async () => {
  const printed = await output([...WINE, await built('library', 'falcon_simd_selftest.exe')]);
  expect(partsThatPassed(printed)).toEqual(
    expect.arrayContaining([hostBackend, 'sse2', 'library']),
  );
});
