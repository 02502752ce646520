// ./build.sh bench [--json FILE] [--chart FILE] [part [word...]]
import { writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { markdown, type Table } from './report.ts';

/** Each part loads on demand, so that it needs only its own peers and tools. */
const parts: Record<string, (words: string[]) => Promise<Table[]>> = {
  choices: async () => (await import('./choices.ts')).choices(),
  baseline: async (words) => (await import('./baseline.ts')).againstBaseline(words),
  batches: async () => (await import('./batches.ts')).batches(),
  algorand: async () => (await import('./algorand.ts')).algorandSpeed(),
  edges: async () => (await import('./edges.ts')).edges(),
  speed: async (words) => (await import('./speed.ts')).speed(words, values.chart),
  browsers: async () => (await import('./browsers.ts')).browserSpeed(),
  startup: async () => (await import('./startup.ts')).startup(),
  scaling: async () => (await import('./scaling.ts')).scaling(),
  experiments: async () => (await import('./experiments.ts')).experiments(),
  pool: async () => (await import('./pool.ts')).poolScaling(),
  server: async () => (await import('./server.ts')).serverLoad(),
  timing: async () => (await import('./timing.ts')).samplerTiming(),
  instructions: async (words) => (await import('./instructions.ts')).instructionCounts(words),
  embedded: async () => (await import('./embedded.ts')).embeddedCounts(),
};

const { values, positionals } = parseArgs({
  options: { json: { type: 'string' }, chart: { type: 'string' } },
  allowPositionals: true,
});
const [chosen, ...words] = positionals;
if (chosen && !Object.hasOwn(parts, chosen)) {
  console.error(`No part is named ${chosen}. Parts: ${Object.keys(parts).join(', ')}`);
  process.exit(2);
}
const results: Record<string, Table[]> = {};
for (const name of chosen ? [chosen] : Object.keys(parts)) {
  results[name] = await parts[name](words);
  for (const table of results[name]) console.log(markdown(table));
}
if (values.json) writeFileSync(values.json, `${JSON.stringify(results, null, 2)}\n`);
