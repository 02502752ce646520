// Feeding a message to the core, whole or in pieces.
import { FalconError } from '../base/errors.js';
import { type CallName, type Core, inCore } from '../engine/core.js';
import {
  CONTEXT,
  DAMAGED,
  DIGEST_SIZE,
  FLOATING_POINT,
  STREAM,
  STREAM_SIZE,
  WINDOW,
  WINDOW_SIZE,
} from '../engine/layout.js';
import type { Frame } from './suite.js';

export const wrongDigest = (frame?: Frame, name = 'the message'): FalconError =>
  new FalconError(
    'INVALID_LENGTH',
    `with these options ${name} must be a digest of ${frame?.digestSize} bytes`,
  );

/** Passes a length through, and throws for a status. */
export function succeed(result: number, frame?: Frame): number {
  if (result >= 0) return result;
  if (result === DIGEST_SIZE) throw wrongDigest(frame);
  if (result === DAMAGED) throw new FalconError('KEY_DAMAGED', 'the prepared key is damaged');
  throw new FalconError(
    'INTERNAL',
    result === FLOATING_POINT
      ? 'floating point is fused or misrounds here'
      : `the core failed with status ${-result}`,
  );
}

/** Gives the options' number for the core. */
export function loadFrame({ heap }: Core, frame: Frame): number {
  if (frame.context) heap.set(frame.context, CONTEXT);
  return frame.packed;
}

/** Hashes into the core's stream, through its window, and leaves the window clean. */
export function absorb(
  { heap, io, calls }: Core,
  data: Uint8Array,
  update: CallName = 'update',
): void {
  const { length } = data;
  for (let at = 0; at < length; at += WINDOW_SIZE) {
    const size = Math.min(length - at, WINDOW_SIZE);
    heap.set(size === length ? data : data.subarray(at, at + size), WINDOW);
    succeed(calls[update](io, size));
  }
  heap.fill(0, WINDOW, WINDOW + Math.min(length, WINDOW_SIZE));
}

/** A message in progress, outside the core so that other calls can run. It can go to another thread. */
export interface ParkedStream {
  readonly state: Uint8Array;
  readonly update?: CallName;
}

/** Moves the core's stream into `state`. */
export function park({ heap }: Core, state: Uint8Array = new Uint8Array(STREAM_SIZE)): Uint8Array {
  state.set(heap.subarray(STREAM, STREAM + STREAM_SIZE));
  heap.fill(0, STREAM, STREAM + STREAM_SIZE);
  return state;
}

export const absorbParked = (
  core: Core,
  { state, update }: ParkedStream,
  piece: Uint8Array,
): void =>
  inCore(core, () => {
    core.heap.set(state, STREAM);
    absorb(core, piece, update);
    park(core, state);
  });
