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

/** Verifies `count` items whose parts lie one after another: key, signature, message. `write` puts them
 * in the window and their sizes in the table, and gives their end. The result lasts until the next call. */
function verifyGroup(
  { core, suite, frame, prepared }: Setting,
  count: number,
  write: (sizes: Uint32Array) => number,
): Uint32Array {
  const { heap } = core;
  const table = new Uint32Array(heap.buffer, heap.byteOffset + BATCH, VERDICTS + BATCH_ITEMS);
  return inCore(core, () => {
    const end = write(table.subarray(1));
    table[0] = count;
    if (prepared) heap.set(prepared, VERIFIER);
    core.calls.verifyMany(core.io, frame.scheme ?? suite.packed, loadFrame(core, frame));
    heap.fill(0, WINDOW, end);
    return table.subarray(VERDICTS);
  });
}

/** The verdicts of `count` items. `itemAt` runs none of the caller's code. */
export function verifyInGroups(
  setting: Setting,
  count: number,
  itemAt: (index: number) => Item,
): boolean[] {
  const {
    core: { heap },
    suite,
  } = setting;
  const verdicts: boolean[] = new Array(count).fill(false);
  const waiting: [index: number, item: Item][] = [];
  let bytes = 0;

  function verify(group: typeof waiting): void {
    let [at, entry] = [WINDOW, 0];
    const statuses = verifyGroup(setting, group.length, (sizes) => {
      const put = (part?: Uint8Array): void => {
        if (part) heap.set(part, at);
        sizes[entry] = part?.length ?? 0;
        at += sizes[entry++];
      };
      for (const [, item] of group) {
        put(item.publicKey);
        put(item.signature);
        put(item.message);
      }
      return at;
    });
    for (let i = 0; i < group.length; i++) verdicts[group[i][0]] = statuses[i] === 0;
    bytes -= at - WINDOW;
  }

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

/** The same for items with keys, which already lie in `data` as the core wants them. Part i ends at `ends[i]`. */
export function verifyPacked(setting: Setting, data: Uint8Array, ends: Float64Array): boolean[] {
  const startOf = (part: number): number => (part === 0 ? 0 : ends[part - 1]);
  const partAt = (part: number): Uint8Array => data.subarray(startOf(part), ends[part]);
  const count = ends.length / 3;
  let longest = 0;
  for (let i = 0; i < count; i++) {
    const hasKey = ends[3 * i] - startOf(3 * i) === setting.suite.publicKeySize;
    longest = Math.max(longest, hasKey ? ends[3 * i + 2] - startOf(3 * i) : WINDOW_SIZE);
  }
  const step = Math.min(BATCH_ITEMS, Math.floor(WINDOW_SIZE / longest)) & ~3;
  if (step === 0)
    return verifyInGroups(setting, count, (i) => ({
      publicKey: partAt(3 * i),
      signature: partAt(3 * i + 1),
      message: partAt(3 * i + 2),
    }));
  const verdicts: boolean[] = [];
  for (let first = 0; first < count; first += step) {
    const [from, to] = [3 * first, 3 * Math.min(first + step, count)];
    const statuses = verifyGroup(setting, (to - from) / 3, (sizes) => {
      for (let part = from; part < to; part++) sizes[part - from] = ends[part] - startOf(part);
      setting.core.heap.set(data.subarray(startOf(from), startOf(to)), WINDOW);
      return WINDOW + startOf(to) - startOf(from);
    });
    for (let i = 0; i < (to - from) / 3; i++) verdicts.push(statuses[i] === 0);
  }
  return verdicts;
}
