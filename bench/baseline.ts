// ./build.sh bench baseline [COMMIT]: this checkout beside an earlier commit, in Node, in C and in browsers.
import { join } from 'node:path';
import { build } from 'esbuild';
import { converse, root } from '../tools/process.ts';
import { inEachBrowser } from './browsers.ts';
import { type Results, ratiosTable, timesTable } from './comparison.ts';
import { DEGREES } from './contenders.ts';
import { BASELINE, buildCommit } from './earlier.ts';
import { interleave, type Timer } from './measure.ts';
import { buildOurs, type Job, onOneCore, ourTimer } from './programs.ts';
import { ENTRY_FILES, type Release, releaseGoals, releaseTimers } from './releases.ts';
import type { Table } from './report.ts';

const KEPT_BYTES = {
  'sign-prepared, sampler 1': 1.15,
  'sign-prepared, BUFF': 1.15,
  'sign-prepared, draft': 1.15,
};

const entriesOf = (folder: string): string[] =>
  ENTRY_FILES.map((file) => join(folder, 'dist', 'esm', file));

const tablesOf = (title: string, byDegree: Results[], targets: Record<string, number>): Table[] => [
  ratiosTable(title, byDegree, releaseGoals(byDegree[0], targets)),
  timesTable(title, byDegree),
];

async function inNode(folder: string): Promise<Table[]> {
  const load = async (from: string): Promise<Release> =>
    Object.assign({}, ...(await Promise.all(entriesOf(from).map((file) => import(file)))));
  const [now, before] = [await load(root), await load(folder)];
  const byDegree: Results[] = [];
  for (const degree of DEGREES) {
    const timers = {
      ...releaseTimers(now, degree, 'now'),
      ...releaseTimers(before, degree, 'before'),
    };
    byDegree.push(await onOneCore([], () => interleave(timers, 61, 8000)));
  }
  return tablesOf(`WebAssembly in Node ${process.versions.node}`, byDegree, {
    'sign-prepared': 1.7,
    sign: 1.4,
    ...KEPT_BYTES,
  });
}

/** The job's name, what runs now, what ran before, and the framing. */
const C_JOBS: [string, Job, Job, number][] = [
  ['sign-prepared', 'sign-prepared-2', 'sign-prepared', 0],
  ['sign', 'sign-2', 'sign', 0],
  ['sign-prepared, sampler 1', 'sign-prepared', 'sign-prepared', 0],
  ['sign-prepared, BUFF', 'sign-prepared', 'sign-prepared', 1],
  ['sign-prepared, draft', 'sign-prepared', 'sign-prepared', 2],
  ['verify-prepared', 'verify-prepared', 'verify-prepared', 0],
  ['verify', 'verify', 'verify', 0],
];

async function inC(folder: string): Promise<Table[]> {
  const earlier: typeof import('./programs.ts') = await import(
    join(folder, 'bench', 'programs.ts')
  );
  const [now, before] = [converse([await buildOurs()]), converse([await earlier.buildOurs()])];
  const byDegree: Results[] = [];
  for (const degree of DEGREES) {
    const timers: Record<string, Timer> = {};
    for (const [name, job, earlierJob, framing] of C_JOBS) {
      timers[`${name}: now`] = ourTimer(now, job, degree, framing);
      timers[`${name}: before`] = earlier.ourTimer(before, earlierJob, degree, framing);
    }
    byDegree.push(await onOneCore([now, before], () => interleave(timers, 41, 8000)));
  }
  now.end();
  before.end();
  return tablesOf('C on AVX2', byDegree, { 'sign-prepared': 1.6, ...KEPT_BYTES });
}

async function inBrowsers(folder: string): Promise<Table[]> {
  const releaseAt = (from: string): string =>
    `Object.assign({}, ${entriesOf(from).map((file) => `await import(${JSON.stringify(file)})`)})`;
  // Firefox's clock is coarse, so the turns are long.
  const contents = `import { interleave } from './measure.ts'; import { releaseTimers } from './releases.ts';
    const [now, before, byDegree] = [${releaseAt(root)}, ${releaseAt(folder)}, []];
    for (const degree of [512, 1024])
      byDegree.push(await interleave({ ...releaseTimers(now, degree, 'now'), ...releaseTimers(before, degree, 'before') }, 21, 20000));
    document.body.append(Object.assign(document.createElement('output'), { textContent: JSON.stringify(byDegree) }));`;
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: join(root, 'bench') },
    bundle: true,
    format: 'esm',
    write: false,
  });
  return inEachBrowser(
    () => outputFiles[0].contents,
    (title, byDegree) => tablesOf(title, byDegree, { 'sign-prepared': 1.5 }),
  );
}

async function inEmulators(folder: string): Promise<Table[]> {
  const countsAt = async (from: string): Promise<Table> => {
    const { instructionCounts }: typeof import('./instructions.ts') = await import(
      join(from, 'bench', 'instructions.ts')
    );
    return (await instructionCounts(['AVX-512', 'NEON', 'RV64GCV']))[1];
  };
  const [now, before] = [await countsAt(root), await countsAt(folder)];
  const signing = ({ columns }: Table, row: Table['rows'][0]): number =>
    Number(row[columns.findLastIndex((name) => /prepared/i.test(name))]);
  const rows = before.rows.map((old) => {
    const row = now.rows.find(([name, degree]) => name === old[0] && degree === old[1]) ?? [];
    return [
      old[0],
      old[1],
      signing(now, row),
      signing(before, old),
      signing(now, row) / signing(before, old),
      0.85,
    ];
  });
  return [
    {
      title: 'Instructions for a prepared signature',
      columns: ['Configuration', 'Degree', 'Now', 'Before', 'Ratio', 'Target'],
      rows,
    },
  ];
}

const PLACES = { node: inNode, c: inC, browsers: inBrowsers, emulators: inEmulators };

/** The words are a commit, places from those, or both. */
export async function againstBaseline(words: string[]): Promise<Table[]> {
  const folder = await buildCommit(words.find((word) => !Object.hasOwn(PLACES, word)) ?? BASELINE);
  const chosen = Object.entries(PLACES).filter(([name]) => words.includes(name));
  const tables: Table[] = [];
  for (const [, measure] of chosen.length > 0 ? chosen : Object.entries(PLACES))
    tables.push(...(await measure(folder)));
  return tables;
}
