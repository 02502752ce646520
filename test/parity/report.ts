// The target-by-check table, as text and as JSON.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../tools/process.ts';

const cell = (result) =>
  !result ? 'skip' : result.failure ? 'FAIL' : result.cases === 0 ? '-' : String(result.cases);

/** A to Z, then AA, AB and so on. */
export const columnName = (index) =>
  (index < 26 ? '' : columnName(Math.floor(index / 26) - 1)) +
  String.fromCharCode(65 + (index % 26));

/** `rows` maps a target's name to its results, which are empty if it was skipped. */
export function writeReport(rows, columns) {
  const folder = process.env.PARITY_REPORTS ?? join(root, 'build', 'parity');
  mkdirSync(folder, { recursive: true });
  writeFileSync(
    join(folder, 'parity.json'),
    `${JSON.stringify({ checks: columns, targets: rows }, null, 2)}\n`,
  );

  const line = (name, ran, cells) =>
    name.padEnd(26) + ran.padEnd(11) + cells.map((text) => text.padStart(5)).join('');
  const letters = columns.map((_, i) => columnName(i));
  const table = [
    'Cases that agree, by target and check',
    line('target', 'ran', letters),
    ...Object.entries(rows).map(([name, results]) =>
      line(
        name,
        results.backend?.ran ?? '',
        columns.map((column) => cell(results[column])),
      ),
    ),
    columns.map((column, i) => `${letters[i]} ${column}`).join(', '),
  ].join('\n');
  writeFileSync(join(folder, 'parity.txt'), `${table}\n`);
  process.stdout.write(`\n${table}\n\n`);
}
