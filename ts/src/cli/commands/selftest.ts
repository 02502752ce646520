// selftest: known answers on every engine that can run here.
import { type Case, KNOWN_ANSWERS, runCase } from '../../conformance/cases.js';
import { ownPeer } from '../../conformance/own-peer.js';
import type { Result } from '../../conformance/results.js';
import { selection } from '../../core/engine/selection.js';
import { ENGINE_NAMES, loadEngine } from '../engines.js';
import type { Flags } from '../flags.js';
import { type Report, reasonOf } from '../outcome.js';
import { checkJunitPath, testReport } from '../test-report.js';

/** The addon picks its own. */
const BACKENDS: Record<string, string> = {
  simd128: 'simd128',
  scalar: 'portable',
  integer: 'integer',
  js: 'portable',
};

/** Making keys is slow, so only the first seeds of each degree run. Those are the rounding-sensitive ones. */
const SEEDS = 3;

function allCases(): Case[] {
  const { keygen, ...others } = KNOWN_ANSWERS;
  const seeds = ['falcon512', 'falcon1024'].flatMap((name) =>
    keygen()
      .filter(({ scheme }) => scheme === name)
      .slice(0, SEEDS),
  );
  return [...Object.values(others).flatMap((list) => list()), ...seeds];
}

export async function selftest(flags: Flags): Promise<Report> {
  await checkJunitPath(flags);
  const cases = allCases();
  const results: Result[] = [];
  const engines: { engine: string; backend: string | null }[] = [];
  for (const engine of ENGINE_NAMES) {
    const loaded = await loadEngine(engine);
    try {
      selection.use(loaded);
    } catch (error) {
      engines.push({ engine, backend: null });
      results.push({
        group: `${engine} engine`,
        name: 'start',
        status: 'not run',
        detail: reasonOf(error).split('\n')[0],
      });
      continue;
    }
    const backend = selection.core().backend ?? BACKENDS[engine];
    engines.push({ engine, backend });
    for (const one of cases) {
      const outcome = await runCase(ownPeer, one).catch((error) => ({
        status: 'failed' as const,
        detail: reasonOf(error),
      }));
      results.push({
        group: `${engine} engine, ${backend} backend`,
        name: `${one.operation} ${one.scheme} ${one.name}`,
        ...outcome,
      });
    }
  }
  return testReport('falcon-simd selftest', results, flags, {
    version: PACKAGE_VERSION,
    platform: `${process.platform}-${process.arch}`,
    engines,
  });
}
