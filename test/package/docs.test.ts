// Runs each sample of the manual, in a project that has the package installed.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { compile } from '../../tools/compile.ts';
import { attempt, root, run } from '../../tools/process.ts';
import { needs } from '../support/needs.ts';
import { installedProject, lendPackages } from './installed.ts';

const { cwd } = await installedProject();
lendPackages(cwd, 'algosdk');
const pages = [
  'README.md',
  'SECURITY.md',
  ...readdirSync(join(root, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const textOf = (page) => readFileSync(join(root, page), 'utf8');

const samples = pages.flatMap((page) =>
  [...textOf(page).matchAll(/^```(js|sh|c)\n(.*?)^```/gms)].map(([, language, code], i) => ({
    page,
    language,
    code,
    number: i + 1,
  })),
);

const forCheckout = ({ code }) => /^(\.\/build\.sh|cmake) /m.test(code);
/** These are the test commands themselves. */
const runsTests = ({ code }) => /build\.sh (test|parity)/.test(code);

test.for(samples.filter((sample) => forCheckout(sample) && !runsTests(sample)))(
  '$page, sample $number, in the checkout',
  async ({ code }, context) => {
    needs(context, 'cmake', 'make', 'cc', 'arm-none-eabi-gcc');
    expect((await run(['bash', '--norc', '-euo', 'pipefail', '-c', code])).toString()).toContain(
      'Built target falcon_simd_static',
    );
  },
);

/** A C sample is a fragment, which may use these names and must leave a `status`. */
const asProgram = (code) => `#include "falcon_simd.h"
  int main(void) {
    static fsimd_keygen_workspace for_keygen;
    static uint8_t entropy[32], message[5], public_key[897], secret_key[1281];
    const size_t secret_key_size = sizeof secret_key, message_size = sizeof message;
    fsimd_keygen(&(fsimd_scheme){FSIMD_ROUND3, 512, FSIMD_PADDED}, public_key, 897, secret_key, 1281, entropy, 32, &for_keygen);
    (void)secret_key_size;
    ${code}
    return status;
  }`;

test.for(samples.filter(({ language }) => language === 'c'))(
  '$page, sample $number, in C',
  async ({ code, number }, context) => {
    needs(context, 'clang-19');
    const source = join(cwd, `sample-${number}.c`);
    writeFileSync(source, asProgram(code));
    expect(
      (
        await attempt([
          await compile({ compiler: ['clang-19', '-O2'], backends: ['sse2'], sources: [source] }),
        ])
      ).status,
    ).toBe(0);
  },
);

/** A comment that starts with an arrow states the value of the expression on its line. */
const withAssertions = (code) =>
  `import { deepEqual as is } from 'node:assert/strict';\n${code.replace(/^(.+); \/\/ → (.+)$/gm, 'is($1, $2);')}`;

test.for(samples.filter((sample) => sample.language !== 'c' && !forCheckout(sample)))(
  '$page, sample $number',
  async ({ page, language, code, number }) => {
    const folder = join(cwd, `${page.replace('/', '-')}-${number}`);
    mkdirSync(folder);
    writeFileSync(join(folder, 'report.pdf'), 'a file to sign');
    writeFileSync(join(folder, 'sample.js'), withAssertions(code));
    const command =
      language === 'js'
        ? [process.execPath, 'sample.js']
        : ['bash', '--norc', '-euo', 'pipefail', '-c', code];
    const { status, stderr } = await attempt(command, { cwd: folder, timeout: 120_000 });
    expect([status, stderr]).toEqual([0, '']);
  },
);

test('the samples type-check against the published declarations', async () => {
  const files = samples
    .filter(({ language }) => language === 'js')
    .map(({ code }, i) => {
      writeFileSync(join(cwd, `typed-${i}.ts`), code);
      return `typed-${i}.ts`;
    });
  const flags = [
    '--noEmit',
    '--strict',
    '--skipLibCheck',
    '--module',
    'nodenext',
    '--types',
    'node',
    '--typeRoots',
    join(root, 'node_modules/@types'),
  ];
  const { stdout, status } = await attempt(
    [join(root, 'node_modules/.bin/tsc'), ...flags, ...files],
    { cwd },
  );
  expect([stdout.toString(), status, files.length > 5]).toEqual(['', 0, true]);
});

test('each build.sh command in the manual exists', async () => {
  const help = (await run(['./build.sh', '--help'])).toString();
  const named = pages.flatMap((page) =>
    [...textOf(page).matchAll(/\.\/build\.sh ([a-z]+)/g)].map(([, command]) => command),
  );
  expect(named.filter((command) => !help.includes(`\n  ${command} `))).toEqual([]);
  expect(named).toContain('demo');
});

test.for(pages)('the links of %s lead somewhere', (page) => {
  const targets = [...textOf(page).matchAll(/\]\((?!https:)([^)#]+)/g)].map(([, path]) => path);
  expect(targets.filter((path) => !existsSync(join(root, dirname(page), path)))).toEqual([]);
});

// A row with a cell too many is shown with each figure under its neighbour's heading.
test('each row of a table has as many cells as its heading', () => {
  const cells = (row) => row.match(/(?<!\\)\|/g).length;
  const tables = pages.flatMap((page) => textOf(page).match(/(^\|.*\n)+/gm) ?? []);
  const ragged = tables.flatMap((table) => {
    const [heading, ...rows] = table.trimEnd().split('\n');
    return rows.filter((row) => cells(row) !== cells(heading));
  });
  expect([ragged, tables.length > 20]).toEqual([[], true]);
});
