// Writes golden.json from the oracle. docs/contributing.md says when that is right.
import { writeFileSync } from 'node:fs';
import { allChecks } from './checks/index.ts';
import { parityKeys } from './checks/signing.ts';
import { consult, digestOf } from './compare.ts';
import { oracle } from './targets/portable.ts';

const checks = (await allChecks(oracle, await parityKeys(oracle), false)).filter(
  ({ external }) => !external,
);
const digests = (await consult(oracle, checks)).map(({ name, cases }) => [name, digestOf(cases)]);
writeFileSync(
  new URL('golden.json', import.meta.url),
  `${JSON.stringify(Object.fromEntries(digests), null, 2)}\n`,
);
