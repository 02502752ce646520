// The results of a self-test or a conformance run: as a table, as JSON and as JUnit XML.
import { escapeControls } from '../text/codecs.js';

export interface Result {
  group: string;
  name: string;
  status: 'passed' | 'failed' | 'not run';
  /** The rule that was broken, or why the case was not run. */
  detail?: string;
}

const STATUSES = ['passed', 'failed', 'not run'] as const;
const MOST_FAILURES_SHOWN = 40;

const withStatus = (results: Result[], status: Result['status']): Result[] =>
  results.filter((result) => result.status === status);

function byGroup(results: Result[]): [string, Result[]][] {
  return [...new Set(results.map(({ group }) => group))].map((name) => [
    name,
    results.filter(({ group }) => group === name),
  ]);
}

export function summaryOf(results: Result[]): {
  ok: boolean;
  passed: number;
  failed: number;
  notRun: number;
} {
  const [passed, failed, notRun] = STATUSES.map((status) => withStatus(results, status).length);
  // A run that checked nothing has not passed.
  return { ok: failed === 0 && passed > 0, passed, failed, notRun };
}

export function tableOf(results: Result[]): string[] {
  const groups = byGroup(results);
  const width = Math.max(0, ...groups.map(([name]) => name.length));
  const row = (name: string, cells: readonly (string | number)[], note = ''): string =>
    `${name.padEnd(width)}${cells.map((cell) => `${cell}`.padStart(9)).join('')}  ${note}`.trimEnd();
  const failures = withStatus(results, 'failed');
  const { ok, passed, failed, notRun } = summaryOf(results);
  return [
    row('', STATUSES),
    ...groups.map(([name, own]) =>
      row(
        name,
        STATUSES.map((status) => withStatus(own, status).length),
        withStatus(own, 'not run')[0]?.detail,
      ),
    ),
    '',
    ...failures
      .slice(0, MOST_FAILURES_SHOWN)
      .map(({ group, name, detail }) => `FAILED ${group}, ${name}: ${detail}`),
    ...(failed > MOST_FAILURES_SHOWN
      ? [`and ${failed - MOST_FAILURES_SHOWN} more, which --json lists`]
      : []),
    `${ok ? 'OK' : failed ? 'FAILED' : 'NOTHING WAS CHECKED'}: ${passed} passed, ${failed} failed, ${notRun} not run`,
  ];
}

const xml = (text = ''): string =>
  escapeControls(text)
    .replace(/[\ufffe\uffff]/g, '?')
    .replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

export function junitOf(title: string, results: Result[]): string {
  const counts = (some: Result[]): string => {
    const { failed, notRun } = summaryOf(some);
    return `tests="${some.length}" failures="${failed}" skipped="${notRun}"`;
  };
  const testCase = ({ group, name, status, detail }: Result): string => {
    const inner =
      status === 'passed'
        ? ''
        : `<${status === 'failed' ? 'failure' : 'skipped'} message="${xml(detail)}"/>`;
    return `    <testcase classname="${xml(group)}" name="${xml(name)}">${inner}</testcase>`;
  };
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="${xml(title)}" ${counts(results)}>`,
    ...byGroup(results).flatMap(([name, own]) => [
      `  <testsuite name="${xml(name)}" ${counts(own)}>`,
      ...own.map(testCase),
      '  </testsuite>',
    ]),
    '</testsuites>\n',
  ].join('\n');
}
