import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { root } from '../../tools/process.ts';
import { tableFiles, twiddles } from '../../tools/tables.ts';
import { doubles, sha256 } from '../support/bytes.ts';

test.for(Object.entries(tableFiles()))('%s is what the generator writes', ([path, text]) => {
  expect(readFileSync(join(root, path), 'utf8')).toBe(text);
});

test('the twiddles are the correctly rounded ones', () => {
  expect(sha256(doubles(twiddles().slice(1).flat()))).toBe(
    '3bfda7034b09a34ece6e5f0da76ce8b34abebd7b0cc46e9f9230d1c6970148a7',
  );
});
