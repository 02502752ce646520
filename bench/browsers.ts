import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { BROWSERS, launch, resultOfPage } from '../test/support/browsers.ts';
import { root } from '../tools/process.ts';
import { type Results, ratiosTable, timesTable, WASM_GOALS } from './comparison.ts';
import type { Table } from './report.ts';

const LIBOQS = '@oqs/liboqs-js';

/** An isolated page has a finer clock. */
const ISOLATED = {
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-embedder-policy': 'require-corp',
};

/** Runs a page whose script gives results by degree. */
export async function inEachBrowser(
  contentOf: (path: string) => Uint8Array,
  tablesOf: (title: string, byDegree: Results[]) => Table[],
): Promise<Table[]> {
  const tables: Table[] = [];
  for (const name of Object.keys(BROWSERS)) {
    const browser = await launch(name);
    const title = `${name} ${browser.version()}`;
    tables.push(
      ...tablesOf(
        title,
        await resultOfPage(browser, contentOf, ISOLATED).finally(() => browser.close()),
      ),
    );
  }
  return tables;
}

export async function browserSpeed(): Promise<Table[]> {
  // liboqs-js loads its modules by computed paths, so it is served as it is, unbundled.
  const { outputFiles } = await build({
    entryPoints: [join(root, 'bench', 'page.ts')],
    bundle: true,
    format: 'esm',
    write: false,
    plugins: [
      {
        name: 'liboqs',
        setup: (builder) =>
          builder.onResolve({ filter: /^@oqs/ }, () => ({ path: '/src/sig.js', external: true })),
      },
    ],
  });
  const contentOf = (path: string): Uint8Array =>
    path === '/main.js'
      ? outputFiles[0].contents
      : readFileSync(join(root, 'bench', 'node_modules', LIBOQS, path));
  return inEachBrowser(contentOf, (title, byDegree) => [
    ratiosTable(title, byDegree, WASM_GOALS),
    timesTable(title, byDegree),
  ]);
}
