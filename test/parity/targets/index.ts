import { armTargets } from './arm.ts';
import { embeddedTargets } from './embedded.ts';
import { integerTargets } from './integer.ts';
import { portableTargets } from './portable.ts';
import { riscvTargets } from './riscv.ts';
import { shippedTargets } from './shipped.ts';
import { userTargets } from './users.ts';
import { wasmTargets } from './wasm.ts';
import { x86Targets } from './x86.ts';

export const targets = [
  ...portableTargets,
  ...wasmTargets,
  ...shippedTargets,
  ...integerTargets,
  ...x86Targets,
  ...armTargets,
  ...riscvTargets,
  ...embeddedTargets,
  ...userTargets,
];

/** The targets that PARITY_TARGETS names, or all. A name also selects those that go on with a dash. */
export function selectedTargets() {
  const names = (process.env.PARITY_TARGETS ?? '').split(' ').filter(Boolean);
  const selects = (name, target) => `${target.name}-`.startsWith(`${name}-`);
  const unknown = names.find((name) => !targets.some((target) => selects(name, target)));
  if (unknown)
    throw new Error(
      `No target is named ${unknown}. Targets: ${targets.map(({ name }) => name).join(', ')}`,
    );
  return targets.filter(
    (target) => names.length === 0 || names.some((name) => selects(name, target)),
  );
}
