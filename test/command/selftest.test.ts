import { expect, test } from 'vitest';
import { buildAddon, fusedAddon, WITHOUT_SELF_CHECK } from '../support/addons.ts';
import { command, inFreshFolder, jsonOf, read } from '../support/command.ts';
import { needs } from '../support/needs.ts';

inFreshFolder();

test('runs every engine, names its backend, and writes JSON and JUnit', async (context) => {
  needs(context, 'cc');
  const report = await jsonOf('selftest --junit report.xml', {
    env: { FALCON_SIMD_ADDON: await buildAddon() },
  });
  expect(report).toMatchObject({ ok: true, failed: 0, notRun: 0 });
  expect(Object.fromEntries(report.engines.map(Object.values))).toEqual({
    simd128: 'simd128',
    scalar: 'portable',
    integer: 'integer',
    js: 'portable',
    native: expect.stringMatching(/^(avx2|sse2)$/),
  });
  expect(
    read('report.xml')
      .toString()
      .match(/<testcase /g),
  ).toHaveLength(report.passed);
});

test('an engine that cannot run is reported as not run', async () => {
  const { status, text } = await command('selftest', '', {
    env: { FALCON_SIMD_ADDON: 'absent.node' },
  });
  expect([status, text]).toEqual([
    0,
    expect.stringMatching(
      /native engine +0 +0 +1 .*not built.*OK: \d+ passed, 0 failed, 1 not run/s,
    ),
  ]);
});

test('fails on a build that fuses, even one that has lost its own guard', async (context) => {
  needs(context, 'clang-19');
  const { status, text } = await command('selftest', '', {
    env: { FALCON_SIMD_ADDON: await fusedAddon(WITHOUT_SELF_CHECK) },
  });
  expect([status, text]).toEqual([
    1,
    expect.stringMatching(/FAILED native engine, avx2 backend, exact .*these very bytes/),
  ]);
  expect(text).not.toMatch(/FAILED (simd128|scalar|integer|js)/);
});
