// Holds one target to the oracle's replies.
import assert from 'node:assert/strict';
import { concat, sha256, toHex, u32 } from '../support/bytes.ts';

/** Asks for every reply, and adds each to its case as `agreed`. */
export async function consult(oracle, checks) {
  const replies = await oracle.execute(checks.flatMap(({ cases }) => cases));
  let next = 0;
  return checks.map((check) => ({
    ...check,
    cases: check.cases.map((one) => ({ ...one, agreed: replies[next++] })),
  }));
}

export const digestOf = (cases) =>
  sha256(concat(...cases.flatMap(({ agreed }) => [u32(agreed.length), agreed])));

function firstDifference(actual, wanted) {
  const at = Array.from({ length: Math.max(actual.length, wanted.length) }).findIndex(
    (_, i) => actual[i] !== wanted[i],
  );
  const from = (bytes) => toHex(bytes.subarray(at, at + 8)) || 'the end';
  return `byte ${at} on is ${from(actual)}, not ${from(wanted)}`;
}

/** Why a reply is wrong, or undefined. */
export function fault(reply, wanted) {
  if (typeof wanted !== 'function')
    return Buffer.from(reply).equals(wanted) ? undefined : firstDifference(reply, wanted);
  try {
    wanted(reply);
  } catch (error) {
    return error.message.slice(0, 300);
  }
}

/** The cases of a check that a target runs. A share spreads over the check, so it meets each kind. */
function casesFor(target, { cases, heavy }) {
  const known = cases.filter(({ routine }) => target.routines?.includes(routine) ?? true);
  if (!heavy || target.share === 1) return known;
  const count = Math.ceil(known.length * target.share);
  // Cases repeat in patterns of 2, 3 or 6, so the stride is prime to 6.
  const stride = Math.max(1, Math.floor(known.length / count / 6) * 6 + 1);
  return known.filter((_, i) => i % stride === 0).slice(0, count);
}

/** For each check: how many cases ran, and the first that differed. */
export async function compare(target, checks) {
  const chosen = checks.map((check) => casesFor(target, check));
  const identity = ['backend', 'kernel_backend'].filter(
    (routine) => target.routines?.includes(routine) ?? true,
  );
  const requests = [...identity.map((routine) => ({ routine, args: [] })), ...chosen.flat()];
  const replies = await target.execute(requests);
  assert.equal(replies.length, requests.length, `${target.name} did not answer every request`);
  const ran = [
    ...new Set(replies.splice(0, identity.length).map((name) => Buffer.from(name).toString())),
  ].join(' and ');
  const results = {
    backend: {
      cases: 1,
      ran,
      failure: ran === target.backend ? undefined : `${ran} ran in place of ${target.backend}`,
    },
  };
  checks.forEach((check, i) => {
    const own = replies.splice(0, chosen[i].length);
    const faults = chosen[i].map((one, j) => fault(own[j], one.agreed));
    const first = faults.findIndex(Boolean);
    results[check.name] = {
      cases: own.length,
      failure: first < 0 ? undefined : `${chosen[i][first].name}: ${faults[first]}`,
    };
  });
  return results;
}

/** x86, Arm, RISC-V, POWER and WebAssembly mnemonics of floating-point multiply-add. */
const FUSED =
  /\s(v?fn?m(?:add|sub|acc|sac)[\w.]*|fml[as]|vfn?m[as]\.\w+|[xv]\w*madd[am]dp|\w+\.relaxed_\w+)\s/;

export const fusedInstruction = (disassembly) => disassembly.match(FUSED)?.[1];
