import { afterAll, describe, expect, test } from 'vitest';
import { missingPrograms, needs } from '../support/needs.ts';
import { allChecks } from './checks/index.ts';
import { parityKeys, signCase } from './checks/signing.ts';
import { compare, consult, digestOf, fault, fusedInstruction } from './compare.ts';
import golden from './golden.json' with { type: 'json' };
import { writeReport } from './report.ts';
import { selectedTargets } from './targets/index.ts';
import { oracle } from './targets/portable.ts';

const long = process.env.PARITY_LONG === 'true';
const targets = selectedTargets().filter((target) => !long || target.share === 1);
const hasOracle = missingPrograms(oracle.needs).length === 0;
const keys = hasOracle ? await parityKeys(oracle) : [];
const checks = hasOracle ? await consult(oracle, await allChecks(oracle, keys, long)) : [];

const rows = Object.fromEntries(targets.map(({ name }) => [name, {}]));
const columns = ['backend', ...checks.map(({ name }) => name), 'unfused', 'cross-verify'];
afterAll(() => writeReport(rows, columns));

describe('the oracle, portable C', () => {
  test('can be built', (context) => {
    needs(context, ...oracle.needs);
    expect(checks.filter(({ external }) => !external).map(({ name }) => name)).toEqual(
      Object.keys(golden).filter((name) => !long || !name.startsWith('chains')),
    );
  });

  test.for(checks)('gives the known answers: $name', ({ name, cases, judge, external }) => {
    const faults = cases.flatMap((one) => {
      const reason = one.expected && fault(one.agreed, one.expected);
      return reason ? `${one.name}: ${reason}` : [];
    });
    expect(faults.slice(0, 5)).toEqual([]);
    expect(cases.length).toBeGreaterThan(0);
    judge?.(cases.map(({ agreed }) => agreed));
    if (!external)
      expect(digestOf(cases), 'docs/contributing.md says when a golden digest may change').toBe(
        golden[name],
      );
  });
});

const signatures = [];
const can = (target, routine) => target.routines?.includes(routine) ?? true;

function record(target, column, cases, failure) {
  rows[target.name][column] = { cases, failure };
  expect(failure).toBeUndefined();
}

describe('each target', () => {
  test.concurrent.for(targets)('$name agrees with the oracle', async (target, context) => {
    needs(context, ...oracle.needs, ...target.needs);
    const results = await compare(target, checks).catch((error) => ({
      backend: { cases: 0, failure: error.message },
    }));
    Object.assign(rows[target.name], results);
    const failures = Object.entries(results).flatMap(([check, { failure }]) =>
      failure ? `${check}: ${failure}` : [],
    );
    context.expect(failures).toEqual([]);

    const own = can(target, 'sign')
      ? keys.filter(({ kind }) => ['compressed', 'draft-2026'].includes(kind))
      : [];
    const requests = own.map((key) => signCase(key, `by ${target.name}`));
    for (const [i, reply] of (await target.execute(requests)).entries()) {
      signatures.push({
        name: requests[i].name,
        routine: 'verify',
        args: [own[i].scheme, own[i].publicKey, requests[i].args[2], reply.subarray(1)],
      });
    }
  });

  test.for(targets)('$name has no fused instruction', async (target, context) => {
    needs(context, ...target.needs);
    const listing = await target.disassemble();
    expect(listing.length).toBeGreaterThan(10_000);
    record(target, 'unfused', 1, fusedInstruction(listing));
  });

  test.concurrent.for(targets)(
    "$name verifies every target's signatures",
    async (target, context) => {
      needs(context, ...oracle.needs, ...target.needs);
      const replies = await target.execute(signatures);
      context.expect(replies.length).toBeGreaterThan(0);
      record(
        target,
        'cross-verify',
        replies.length,
        signatures.find((_, i) => replies[i]?.[0] !== 0)?.name,
      );
    },
  );
});
