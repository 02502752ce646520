// Reads Vitest's JSON report, lists what was skipped, and prints the counts.
import { readFileSync } from 'node:fs';

interface Report {
  testResults: { assertionResults: { status: string; fullName: string }[] }[];
}

const report: Report = JSON.parse(readFileSync(process.argv[2], 'utf8'));
const tests = report.testResults.flatMap(({ assertionResults }) => assertionResults);
const count = (status: string): number => tests.filter((test) => test.status === status).length;
const skipped = tests.filter(({ status }) => status !== 'passed' && status !== 'failed');

/** What no installation can supply. Under CI=true any other skip is a failure. */
const EXCUSES: [RegExp, string][] = [
  [/avx512/, 'this processor lacks AVX-512'],
  [/full set of vectors/, 'see test/vectors/README.md'],
];
const excuseOf = (name: string): string | undefined =>
  EXCUSES.find(([pattern]) => pattern.test(name))?.[1];

for (const { fullName } of skipped)
  console.log(
    `skipped: ${fullName}: ${excuseOf(fullName) ?? './build.sh setup installs what it needs'}`,
  );
console.log(`${count('passed')} passed, ${count('failed')} failed, ${skipped.length} skipped`);
if (process.env.CI === 'true' && skipped.some(({ fullName }) => !excuseOf(fullName)))
  process.exitCode = 1;
