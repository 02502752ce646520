// Writes the table of backend by kernel in docs/backends.md, from each backend.json.
import { readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { root } from './process.ts';
import { backendNames, NATIVE, readBackend, readSources, whole } from './sources.ts';

export const PAGE = join(root, 'docs', 'backends.md');

/** Whether a file reaches the vector vocabulary or a compiler's intrinsics by its own includes. */
function usesVectors(file: string, native: string): boolean {
  const files = new Set([file]);
  for (const file of files) {
    const text = readFileSync(join(native, file), 'utf8');
    if (
      /^#include (FSIMD_KERNEL_VECTOR|<(\w*intrin|arm_neon|riscv_vector|wasm_simd128)\.h>)/m.test(
        text,
      )
    )
      return true;
    for (const [, path] of text.matchAll(/^#include "(.+\/.+)"/gm)) files.add(path);
  }
  return false;
}

function cell(files: string[], native: string): string {
  if (files.every((file) => basename(file).startsWith('no_'))) return '–';
  const kind = files.some((file) => usesVectors(file, native)) ? 'vector' : 'scalar';
  return files.some((file) => file.startsWith('backends/')) ? `**${kind}**` : kind;
}

function backendTable(native: string): string {
  const names = backendNames().sort();
  const backends = names.map((name) => readBackend(name, native).kernels);
  const rows = [
    ['Kernel', ...names.map((name) => `\`${name}\``)],
    ...whole(readSources(native).kernels).map((kernel) => [
      `\`${kernel}\``,
      ...backends.map((kernels) => cell(kernels[kernel], native)),
    ]),
  ];
  // Padded as the formatter would, or each would undo the other's work.
  const widths = rows[0].map((_, i) => Math.max(...rows.map((row) => row[i].length)));
  return [rows[0], widths.map((width) => '-'.repeat(width)), ...rows.slice(1)]
    .map((row) => `| ${row.map((text, i) => text.padEnd(widths[i])).join(' | ')} |\n`)
    .join('');
}

/** The page as it should be. */
export function withBackendTable(page: string, native = NATIVE): string {
  const place = /(?<=<!-- Written by tools\/backend-table\.ts -->\n\n)(\|.*\n)+/;
  if (!place.test(page)) throw new Error('The page has no place for the table');
  return page.replace(place, () => backendTable(native));
}

if (process.argv[1] === fileURLToPath(import.meta.url))
  writeFileSync(PAGE, withBackendTable(readFileSync(PAGE, 'utf8')));
