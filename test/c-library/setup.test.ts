// tools/setup.sh, with stand-ins for apt that know some packages and refuse a list with any other.
import { readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { attempt } from '../../tools/process.ts';
import { scratchFolder } from './builds.ts';

const STAND_INS = {
  sudo: 'shift; exec "$@"',
  'apt-cache':
    'case $2 in known-*) echo "  Candidate: 1.0" ;; virtual) echo "  Candidate: (none)" ;; esac',
  'apt-get': `[ "$1" = install ] || exit 0
    shift
    for word; do case $word in -* | known-*) ;; *) exit 100 ;; esac; done
    echo "$@" >>"$(dirname "$0")/installed"`,
};

test.for([
  ['known-a known-b', 0, ''],
  [
    'known-a unknown virtual known-b',
    1,
    'Some tools are missing. On Debian 12: sudo apt-get install unknown virtual\n',
  ],
])('of %s, the packages that exist are installed', async ([names, status, stderr], context) => {
  const folder = scratchFolder(context);
  for (const [name, text] of Object.entries(STAND_INS))
    writeFileSync(join(folder, name), `#!/bin/sh\n${text}\n`, { mode: 0o755 });
  const entries = [
    'known-present:bash',
    ...names.split(' ').map((name) => `${name}:${folder}/absent`),
  ];
  const script = 'source tools/setup.sh; debian_packages=("$@"); install_debian_packages';
  expect(
    await attempt(['bash', '-euo', 'pipefail', '-c', script, 'bash', ...entries], {
      env: { PATH: folder + delimiter + process.env.PATH },
    }),
  ).toMatchObject({ status, stderr });
  expect(readFileSync(join(folder, 'installed'), 'utf8').match(/known-\w+/g)).toEqual([
    'known-a',
    'known-b',
  ]);
});
