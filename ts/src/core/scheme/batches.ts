// Many verifications in one call of the core, which hashes and decodes four at a time.
import { inCore } from '../engine/core.js';
import { BATCH, BATCH_ITEMS, VERIFIER, WINDOW, WINDOW_SIZE } from '../engine/layout.js';
import { loadFrame } from './hashing.js';
import { type Item, type Setting, verifyOne } from './verify-steps.js';

/** Four items with messages this long still fit the window. */
const MOST_MESSAGE = 12_000;
const VERDICTS = 1 + 3 * BATCH_ITEMS;

export const sizeOf = ({ publicKey, signature, message }: Item): number =>
  (publicKey?.length ?? 0) + signature.length + message.length;

/** The verdicts of `count` items. `itemAt` runs none of the caller's code. */
export function verifyInGroups(
  setting: Setting,
  count: number,
  itemAt: (index: number) => Item,
): boolean[] {
  const { core, suite, frame, prepared } = setting;
  const { heap } = core;
  const table = new Uint32Array(heap.buffer, heap.byteOffset + BATCH, VERDICTS + BATCH_ITEMS);
  const verdicts: boolean[] = new Array(count).fill(false);
  const waiting: [index: number, item: Item][] = [];
  let bytes = 0;

  const verify = (group: typeof waiting): void =>
    inCore(core, () => {
      let [at, entry] = [WINDOW, 1];
      const put = (part?: Uint8Array): void => {
        if (part) heap.set(part, at);
        table[entry] = part?.length ?? 0;
        at += table[entry++];
      };
      for (const [, item] of group) {
        put(item.publicKey);
        put(item.signature);
        put(item.message);
      }
      table[0] = group.length;
      if (prepared) heap.set(prepared, VERIFIER);
      core.calls.verifyMany(core.io, frame.scheme ?? suite.packed, loadFrame(core, frame));
      for (let i = 0; i < group.length; i++) verdicts[group[i][0]] = table[VERDICTS + i] === 0;
      heap.fill(0, WINDOW, at);
      bytes -= at - WINDOW;
    });

  for (let index = 0; index < count; index++) {
    const item = itemAt(index);
    if (item.publicKey && item.publicKey.length !== suite.publicKeySize) continue;
    if (item.message.length > MOST_MESSAGE) {
      verdicts[index] = verifyOne(setting, item);
      continue;
    }
    // Whole groups of four go, and the rest wait. Any four items fit, so room is always made.
    if (waiting.length === BATCH_ITEMS || bytes + sizeOf(item) > WINDOW_SIZE)
      verify(waiting.splice(0, waiting.length & ~3));
    waiting.push([index, item]);
    bytes += sizeOf(item);
  }
  if (waiting.length > 0) verify(waiting);
  return verdicts;
}
