// What every part of the benchmark returns, and how it is printed.

export interface Table {
  title: string;
  columns: string[];
  rows: (string | number)[][];
}

const show = (value: string | number): string =>
  typeof value === 'string'
    ? value
    : value.toLocaleString('en-US', {
        maximumFractionDigits: value < 10 ? 2 : value < 1000 ? 1 : 0,
      });

export function markdown({ title, columns, rows }: Table): string {
  const cells = [columns, ...rows.map((row) => row.map(show))];
  const widths = columns.map((_, i) => Math.max(...cells.map((row) => row[i].length)));
  const line = (row: string[]): string =>
    `| ${row.map((cell, i) => (i ? cell.padStart(widths[i]) : cell.padEnd(widths[i]))).join(' | ')} |`;
  const rule = `|${widths.map((width, i) => '-'.repeat(width + 1) + (i ? ':' : '-')).join('|')}|`;
  return [`### ${title}`, '', line(cells[0]), rule, ...cells.slice(1).map(line), ''].join('\n');
}
