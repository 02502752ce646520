// falcon-simd parity, against real implementations and against faulty ones.
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { compile } from '../../tools/compile.ts';
import { root, run } from '../../tools/process.ts';
import { variantOfNative } from '../../tools/variant.ts';
import { command, inFreshFolder, jsonOf, read, statusOf, write } from '../support/command.ts';
import { needs } from '../support/needs.ts';
import { bouncyCastle } from '../support/peers.ts';

inFreshFolder();

const ADAPTERS = join(root, 'examples', 'adapters');
const parity = (exec, ...more) => jsonOf(['parity', '--exec', exec, ...more]);
const having = ({ results }, status) => results.filter((result) => result.status === status);
const failures = (report) => having(report, 'failed').map(({ name }) => name);
const profiles = (report) => [
  ...new Set(having(report, 'passed').map(({ group }) => group.split(' ')[0])),
];

const ours = async (edits) =>
  compile({
    compiler: ['cc', '-O2'],
    backends: ['sse2'],
    sources: ['examples/adapters/falcon_simd_adapter.c'],
    native: edits && (await variantOfNative(edits)),
  });

describe('the shipped adapters', () => {
  test('our C library passes every case of every profile', async (context) => {
    needs(context, 'cc');
    const report = await parity(await ours());
    expect([report.ok, failures(report), report.notRun, profiles(report)]).toEqual([
      true,
      [],
      0,
      ['verify', 'keys', 'keygen', 'sign', 'exact'],
    ]);
  });

  test('noble', async () => {
    // As in a project that has noble installed.
    const adapter = join(root, 'test', 'node_modules', '.cache', 'noble-adapter.mjs');
    await run(['install', '-D', join(ADAPTERS, 'noble.mjs'), adapter]);
    const report = await parity(`node "${adapter}"`, '--signatures', '100');
    expect([failures(report), profiles(report)]).toEqual([
      [],
      ['verify', 'keys', 'keygen', 'sign'],
    ]);
  });

  test("PQClean's crate", async (context) => {
    needs(context, 'cargo');
    const target = join(root, 'build', 'cargo');
    await run(['cargo', 'build', '--release', '--quiet'], {
      cwd: join(ADAPTERS, 'pqclean'),
      env: { CARGO_TARGET_DIR: target },
    });
    const report = await parity(join(target, 'release', 'pqclean-adapter'), '--signatures', '300');
    expect([failures(report), profiles(report)]).toEqual([[], ['verify', 'sign']]);
    expect(having(report, 'not run')).toContainEqual(
      expect.objectContaining({ detail: 'the adapter does not claim keygen' }),
    );
  });

  test('Bouncy Castle', async (context) => {
    needs(context, 'mvn', 'java', 'javac');
    const exec = `java -cp "${await bouncyCastle('1.87', ['bcprov', 'bcutil', 'bcpkix'])}" "${join(ADAPTERS, 'BouncyCastle.java')}"`;
    const report = await parity(exec, '--signatures', '300', '--timeout', '120');
    expect([failures(report), profiles(report)]).toEqual([[], ['verify', 'keygen', 'sign']]);
  });
});

describe('a planted fault', () => {
  const LAX = { 'scheme/common/signature.c': ['if (body[i] != 0) return false;', ''] };
  const SKEWED = {
    'scheme/sign/ffsampling.h': [
      '  const cplx sample =',
      '  if (leaf == 77) centre.re += 0.7;\n  const cplx sample =',
    ],
  };

  test('in a lax verifier is named by its case and rule', async (context) => {
    needs(context, 'cc');
    const { status, text } = await command([
      'parity',
      '--profile',
      'verify',
      '--junit',
      'report.xml',
      '--exec',
      await ours(LAX),
    ]);
    expect([status, text]).toEqual([
      1,
      expect.stringMatching(/FAILED verify falcon512\w*, 512-.*: it must be refused \(.+\)/),
    ]);
    expect(read('report.xml').toString()).toContain('<failure message="it must be refused');
  });

  test('in a skewed signer is caught, though each signature verifies', async (context) => {
    needs(context, 'cc');
    const report = await parity(await ours(SKEWED), '--profile', 'sign');
    const found = report.results.filter(({ group }) => group === 'sign falcon512');
    expect(found.slice(0, 2)).toMatchObject([
      { name: 'valid', status: 'passed' },
      { name: 'mean', status: 'failed', detail: expect.stringContaining('secret basis') },
    ]);
  });
});

describe('a peer', () => {
  const HELLO = 'read l; echo ok verify:falcon512; read l;';

  test.for([
    ['hangs', `${HELLO} sleep 1000`, 'hangs: no answer within 2 seconds'],
    ['never greets', 'sleep 1000', 'hangs'],
    [
      'crashes',
      `${HELLO} echo broken >&2; kill -KILL $$`,
      'ended with SIGKILL; it last wrote "broken"',
    ],
    ['does not exist', './absent', 'status 127'],
    ['floods lines', `${HELLO} yes ok`, 'floods'],
    ['floods one line', `${HELLO} cat /dev/zero`, 'floods'],
    ['speaks nonsense', `${HELLO} printf 'yes\\033[2J\\n'; read l`, 'not "ok" with hex'],
  ])('that %s is a failure', async ([, script, cause]) => {
    const { status, text } = await command(['parity', '--timeout', '2', '--exec', script]);
    expect([status, text, text.includes('\x1b')]).toEqual([
      1,
      expect.stringContaining(cause),
      false,
    ]);
  });

  test('that claims nothing, or skips everything, has not passed', async () => {
    for (const script of [
      'read l; echo ok; cat',
      `${HELLO} echo skip; while read l; do echo skip; done`,
    ])
      expect(await parity(script)).toMatchObject({ ok: false, passed: 0, failed: 0 });
  });

  test('that accepts everything fails', async () => {
    expect(
      await statusOf(['parity', '--exec', `${HELLO} echo ok; while read l; do echo ok; done`]),
    ).toBe(1);
  });
});

test('a report does not replace another file', async () => {
  write('notes.txt', 'mine');
  expect([
    await statusOf('parity --exec true --junit notes.txt'),
    read('notes.txt').toString(),
  ]).toEqual([2, 'mine']);
});
