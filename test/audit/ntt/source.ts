// Reads a model's numbers from the code that it describes.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** A file without comments, includes and spaces. */
export const codeOf = (native: string, file: string): string =>
  readFileSync(join(native, file), 'utf8')
    .replace(/\/\*.*?\*\/|^#include[^\n]*/gms, '')
    .replace(/\s/g, '');

/** Gives the numbers that stand for each # of a quotation, with true and false as 1 and 0. */
export type Reader = (quotation: string) => number[];

export function readerOf(code: string): Reader {
  return (quotation) => {
    const pattern = quotation
      .replace(/\s/g, '')
      .replace(/[^\w#]/g, '\\$&')
      .replaceAll('#', '(-?\\d+|true|false)');
    const match = code.match(pattern);
    if (!match) throw new Error(`The model quotes code that is gone: ${quotation}`);
    return match.slice(1).map((word) => Number(JSON.parse(word)));
  };
}
