// Runs each js and sh sample of the manual, in a project that has the package installed.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { attempt, root, run } from '../../tools/process.ts';
import { installedProject } from './installed.ts';

const { cwd } = await installedProject();
const pages = [
  'README.md',
  'SECURITY.md',
  ...readdirSync(join(root, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const textOf = (page) => readFileSync(join(root, page), 'utf8');

const samples = pages.flatMap((page) =>
  [...textOf(page).matchAll(/^```(js|sh)\n(.*?)^```/gms)].map(([, language, code], i) => ({
    page,
    language,
    code,
    number: i + 1,
  })),
);

/** Commands for a checkout are run by CI itself, or by the tests of what they build. */
const forCheckout = ({ code }) => /^(\.\/build\.sh|cmake) /m.test(code);

/** A comment that starts with an arrow states the value of the expression on its line. */
const withAssertions = (code) =>
  `import { deepEqual as is } from 'node:assert/strict';\n${code.replace(/^(.+); \/\/ → (.+)$/gm, 'is($1, $2);')}`;

test.for(samples.filter((sample) => !forCheckout(sample)))(
  '$page, sample $number',
  async ({ page, language, code, number }) => {
    const folder = join(cwd, `${page.replace('/', '-')}-${number}`);
    mkdirSync(folder);
    writeFileSync(join(folder, 'report.pdf'), 'a file to sign');
    writeFileSync(join(folder, 'sample.js'), withAssertions(code));
    const command =
      language === 'js'
        ? [process.execPath, 'sample.js']
        : ['bash', '-euo', 'pipefail', '-c', code];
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
