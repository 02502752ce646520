import { junitOf, type Result, summaryOf, tableOf } from '../conformance/results.js';
import type { Flags } from './flags.js';
import { EXIT, type Report } from './outcome.js';
import { readSmall, statsOf } from './reading.js';
import { refuseExisting, writeAtomically } from './writing.js';

/** An earlier report is replaced, and nothing else. */
export async function checkJunitPath({ junit }: Flags): Promise<void> {
  if (junit === undefined || statsOf(junit)?.size === 0n) return;
  const old = statsOf(junit)?.isFile() ? await readSmall(junit, 1 << 26, 'a report') : [];
  if (!Buffer.from(old).includes('<testsuite'))
    refuseExisting(junit, 'it is not an earlier report');
}

/** Writes the JUnit file too, if one was asked for. */
export function testReport(
  title: string,
  results: Result[],
  { junit }: Flags,
  more: object = {},
): Report {
  if (junit !== undefined)
    writeAtomically([{ path: junit, data: junitOf(title, results), mode: 0o644 }], { force: true });
  const summary = summaryOf(results);
  return {
    status: summary.ok ? EXIT.ok : EXIT.badSignature,
    lines: tableOf(results),
    json: { ...summary, ...more, results },
  };
}
