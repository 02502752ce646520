import { expect, test } from 'vitest';
import { columnName } from './report.ts';

test('columns are named in letters, past Z too', () => {
  expect([0, 25, 26, 27, 51, 52].map(columnName)).toEqual(['A', 'Z', 'AA', 'AB', 'AZ', 'BA']);
});
