// Reads Vitest's JSON report, lists what was skipped, and prints the counts.
import { readFileSync } from 'node:fs';

interface Report {
  testResults: { assertionResults: { status: string; fullName: string }[] }[];
}

const report: Report = JSON.parse(readFileSync(process.argv[2], 'utf8'));
const tests = report.testResults.flatMap(({ assertionResults }) => assertionResults);
const count = (status: string): number => tests.filter((test) => test.status === status).length;
const skipped = tests.filter(({ status }) => status !== 'passed' && status !== 'failed');

for (const { fullName } of skipped) console.log(`skipped: ${fullName}`);
if (skipped.length > 0) console.log('./build.sh setup installs what the skipped checks need.');
console.log(`${count('passed')} passed, ${count('failed')} failed, ${skipped.length} skipped`);
if (skipped.length > 0 && process.env.CI === 'true') process.exitCode = 1;
