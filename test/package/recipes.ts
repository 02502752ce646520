// The files of docs/recipes.md: each is a code block whose fence names a path.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { root } from '../../tools/process.ts';

export function writeRecipes(folder) {
  const page = readFileSync(join(root, 'docs', 'recipes.md'), 'utf8');
  for (const [, path, code] of page.matchAll(/^```\w+ (\S+)\n(.*?)^```/gms)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), code);
  }
}
