// Download size, and the time from an import to the first result in a new process.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { falcon512 } from 'falcon-simd';
import { root, run } from '../tools/process.ts';
import { MESSAGE } from './contenders.ts';
import { median, spread } from './measure.ts';
import type { Table } from './report.ts';

const RUNS = 41;

async function gzipped(entry: string, minify: boolean): Promise<number> {
  const { outputFiles } = await build({
    stdin: { contents: `export * from '${entry}'`, resolveDir: root },
    bundle: true,
    format: 'esm',
    minify,
    write: false,
  });
  return gzipSync(outputFiles[0].contents).length;
}

export async function startup(): Promise<Table[]> {
  const { publicKey, secretKey } = falcon512.keygen();
  const arrays = {
    publicKey,
    secretKey,
    message: MESSAGE,
    signature: falcon512.sign(MESSAGE, secretKey),
  };
  const verify = 'if (!falcon512.verify(signature, message, publicKey)) throw 1';
  const cases: [entry: string, result: string, call: string, limit: number | string][] = [
    ['falcon-simd/verify', 'verification', verify, 10],
    ['falcon-simd', 'verification', verify, 10],
    ['falcon-simd', 'signature', 'falcon512.sign(message, secretKey)', 20],
    ['empty-package', 'for scale', '', ''],
    ['empty-package', 'and the first random byte', 'crypto.getRandomValues(new Uint8Array(1))', ''],
  ];
  const empty = join(root, 'build', 'node_modules', 'empty-package');
  mkdirSync(empty, { recursive: true });
  writeFileSync(join(empty, 'package.json'), '{ "type": "module", "exports": "./index.js" }');
  writeFileSync(join(empty, 'index.js'), '');
  const scripts = cases.map(([entry, , call], i) => {
    const path = join(root, 'build', `cold-${i}.mjs`);
    const inputs = Object.entries(arrays).map(
      ([name, bytes]) => `const ${name} = new Uint8Array([${bytes}]);`,
    );
    const timed = `const started = performance.now(); const { falcon512 } = await import('${entry}'); ${call}; const took = performance.now() - started;`;
    writeFileSync(path, `${inputs.join('\n')}\n${timed}\nconsole.log(took);`);
    return path;
  });
  const times: number[][] = cases.map(() => []);
  for (let round = 0; round < RUNS; round++) {
    for (const [i, script] of scripts.entries())
      times[i].push(Number(await run([process.execPath, script])));
  }
  const limits = Object.entries({
    'falcon-simd/verify': 13_000,
    'falcon-simd': 64_000,
    'falcon-simd/algorand': 64_000,
  });
  return [
    {
      title: 'Bytes, gzipped, with the module',
      columns: ['Entry point', 'As published', 'Minified', 'Limit'],
      rows: await Promise.all(
        limits.map(async ([entry, limit]) => [
          entry,
          await gzipped(entry, false),
          await gzipped(entry, true),
          limit,
        ]),
      ),
    },
    {
      title: 'From import to the first result, in a cold process',
      columns: ['Entry point and result', 'Milliseconds', 'Spread', 'Limit'],
      rows: cases.map(([entry, result, , limit], i) => [
        `${entry}, ${result}`,
        median(times[i]),
        spread(times[i]),
        limit,
      ]),
    },
  ];
}
