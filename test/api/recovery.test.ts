// An exception can pass through the core at any point. The engine must then be wiped, and work.
import { falcon512 } from 'falcon-simd';
import { expect, test } from 'vitest';
import { SECRET_KEY } from '../../ts/src/core/engine/layout.ts';
import { seeded } from '../support/bytes.ts';
import { onEachEngine } from '../support/engines.ts';
import { keysOf } from '../support/schemes.ts';

const { publicKey, secretKey } = keysOf(falcon512);
const [message, entropy] = [seeded('message', 59), seeded('entropy', 32)];
const signature = falcon512.sign(message, secretKey, { entropy });

/** Tries `call` with ever more room on the stack, until it returns. `failed` sees each overflow's
 * wake, and must itself need no stack. */
function atEveryDepth(call, failed) {
  let result = null;
  const descend = () => {
    try {
      descend();
    } catch {
      // This is as deep as it goes.
    }
    if (result !== undefined) return;
    try {
      result = call();
    } catch {
      failed();
    }
  };
  descend();
  return result;
}

onEachEngine((name) => {
  test('works after stack overflows at every depth of a call', async () => {
    const core = (await import(/* @vite-ignore */ `falcon-simd/engines/${name}`)).default.start();
    const signer = falcon512.signer(secretKey);
    const calls = [
      [() => falcon512.sign(message, secretKey, { entropy }), signature],
      [() => signer.sign(message, { entropy }), signature],
      [() => falcon512.verify(signature, message, publicKey), true],
    ];
    let inside = 0;
    for (const [call, expected] of calls) {
      for (let round = 0; round < 20; round++)
        expect(
          atEveryDepth(call, () => {
            inside += core.dirty ? 1 : 0;
          }),
        ).toEqual(expected);
      expect(call()).toEqual(expected);
    }
    // More than the 14 that once used up the C stack.
    expect(inside).toBeGreaterThan(14);
  });

  test('is wiped by the time that an exception is caught', async () => {
    const core = (await import(/* @vite-ignore */ `falcon-simd/engines/${name}`)).default.start();
    const { calls } = core;
    const signer = falcon512.signer(secretKey);
    for (const step of ['signStart', 'update', 'signFinish']) {
      for (const sign of [() => signer.sign(message), () => falcon512.sign(message, secretKey)]) {
        let held = false;
        core.calls = {
          ...calls,
          [step](...args) {
            calls[step](...args);
            held = core.heap.subarray(SECRET_KEY).some(Boolean);
            if (core.module) core.module.stack.value -= 4096;
            throw new RangeError('Maximum call stack size exceeded');
          },
        };
        expect(sign).toThrow(RangeError);
        core.calls = calls;
        expect([held, core.heap.some(Boolean)]).toEqual([true, false]);
        expect(signer.sign(message, { entropy })).toEqual(signature);
        expect(core.module?.stack.value).toBe(core.module?.top);
      }
    }
  });
});
