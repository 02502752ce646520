// No part of the input is ignored, and files and exit statuses are right when things go wrong.
import { lstatSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { importKey } from 'falcon-simd/keys';
import { expect, test } from 'vitest';
import { range } from '../support/bytes.ts';
import {
  command,
  cwd,
  inFreshFolder,
  listing,
  read,
  shell,
  statusOf,
  write,
} from '../support/command.ts';

inFreshFolder();
const AT_FIRST = ['data', 'k.key', 'k.pub'];

test.for([
  ['falcon verify --key k.pub --key k.key data', 2],
  ['falcon verify --key k.pub -s one -s two data', 2],
  ['falcon verify --key k.pub --trusted k.pub data', 2],
  ['falcon sign -k b.key --context one --context two data', 2],
  ["falcon keygen -o b --scheme falcon512buff; falcon sign -k b.key --context $'\\xff' data", 2],
  ['cat k.key | falcon sign -k /dev/stdin', 2],
  ['cat k.key | falcon sign -k - /dev/fd/0 -o sig', 2],
  ['falcon sign -k k.key <&-', 3],
  ['falcon sign -k k.key < .', 3],
  ['falcon sign -k k.key -k k.key < /dev/null', 0],
  ['falcon sign -k missing.key data 2>/dev/full', 3],
  ['falcon nonsense 2>&-', 2],
  ['falcon sign -k k.key < data >/dev/full', 3],
  [
    'NODE_OPTIONS=--jitless falcon sign -k k.key data && ulimit -v 4000000 && falcon verify -k k.pub data',
    0,
  ],
])('%s exits with %d', async ([script, status]) =>
  expect((await shell(script)).status).toBe(status),
);

test('a file named --json is a file', async () => {
  write('--json', 'text');
  expect(await command('sign --key k.key -- --json')).toMatchObject({
    status: 0,
    text: expect.stringMatching(/^Signed "--json"/),
  });
});

/** Runs the command with `action` before the `count`th call of any of these functions of node:fs. */
function withFault(line, names, count, action) {
  const hook = `import fs from 'node:fs'; import { syncBuiltinESMExports } from 'node:module';
    let calls = 0;
    for (const name of ${JSON.stringify(names)}) {
      const real = fs[name];
      fs[name] = (...args) => { if (++calls === ${count}) { ${action} } return real(...args); };
    }
    syncBuiltinESMExports();`;
  return command(line, '', {
    node: ['--import', `data:text/javascript,${encodeURIComponent(hook)}`],
  });
}

test('a file that changes while it is read is not signed', async () => {
  const { status, text } = await withFault(
    'sign --key k.key data',
    ['fstatSync'],
    4,
    "fs.appendFileSync('data', 'more')",
  );
  expect([status, text, listing()]).toEqual([
    3,
    expect.stringContaining('"data": it changed'),
    AT_FIRST,
  ]);
});

test('a file that appears at --out meanwhile is kept', async () => {
  const { status } = await withFault(
    'sign --key k.key data --out late',
    ['linkSync'],
    1,
    "fs.writeFileSync('late', 'mine')",
  );
  expect([status, `${read('late')}`]).toEqual([3, 'mine']);
});

const isPair = (name) =>
  `${importKey(read(`${name}.key`)).publicKey}` === `${importKey(read(`${name}.pub`)).publicKey}`;
const WRITES = ['writeFileSync', 'copyFileSync', 'renameSync'];

test.for(range(6, 1))('keygen --force loses nothing when write %d fails', async (count) => {
  const before = AT_FIRST.map((name) => read(name).toString('hex'));
  const failure = "throw Object.assign(new Error('disk'), { code: 'ENOSPC', errno: -28 })";
  const { status, text } = await withFault('keygen --out k --force', WRITES, count, failure);
  expect([status, text, listing()]).toEqual([
    3,
    expect.stringContaining('no space left'),
    AT_FIRST,
  ]);
  expect(AT_FIRST.every((name, i) => read(name).toString('hex') === before[i])).toBe(true);
});

test.for(range(6, 1))('a signal at write %d leaves a whole pair and no draft', async (count) => {
  await withFault('keygen --out k --force', WRITES, count, "process.kill(process.pid, 'SIGINT')");
  expect([listing(), isPair('k')]).toEqual([AT_FIRST, true]);
});

test('after a kill that nothing can catch, the old secret key stands and the next run clears up', async () => {
  const before = read('k.key');
  const { status } = await withFault(
    'keygen --out k --force',
    ['renameSync'],
    2,
    "process.kill(process.pid, 'SIGKILL')",
  );
  expect([status, read('k.key')]).toEqual(['SIGKILL', before]);
  expect([await statusOf('keygen --out k --force'), listing(), isPair('k')]).toEqual([
    0,
    AT_FIRST,
    true,
  ]);
});

test('runs at once leave one whole pair', async () => {
  const race = (line) => Promise.all(range(6).map(() => statusOf(line)));
  expect((await race('keygen --out new')).sort()).toEqual([0, 3, 3, 3, 3, 3]);
  await race('keygen --out k --force');
  expect([isPair('new'), isPair('k'), listing().length]).toEqual([true, true, 5]);
});

test('--force writes through a symbolic link', async () => {
  const before = read('k.key');
  symlinkSync('k.key', join(cwd, 'link.key'));
  expect([
    await statusOf('keygen --out link'),
    await statusOf('keygen --out link --force'),
  ]).toEqual([3, 0]);
  expect([
    lstatSync(join(cwd, 'link.key')).isSymbolicLink(),
    read('k.key').equals(before),
    isPair('link'),
  ]).toEqual([true, false, true]);
});

test.for(['lorem ipsum é\n', 'QUJD', '0a', '-----BEGIN '])(
  '60 MB of %j are refused under a 256 MB heap',
  async (unit) => {
    write('large', Buffer.alloc(60e6, unit));
    const statuses = [];
    for (const line of [
      'inspect large',
      'verify -k k.pub -s large data',
      'verify -k large data',
      'verify -k k.pub --manifest large',
    ])
      statuses.push(await statusOf(line, '', { node: ['--max-old-space-size=256'] }));
    expect(statuses).toEqual([3, 1, 3, 3]);
  },
);
