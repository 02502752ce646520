// What passes between a pool and its workers. A worker file of the user's may pass messages of its
// own, so each of ours is the member `falconSimd` of an object.
import type { FalconErrorCode } from '../core/base/errors.js';
import type { ParkedStream } from '../core/scheme/hashing.js';
import type { SignRequest } from '../core/scheme/sign-steps.js';
import type { Frame } from '../core/scheme/suite.js';
import type { Item } from '../core/scheme/verify-steps.js';

export interface Verification {
  scheme: string;
  frame: Frame;
}

/** `data` is a copy that the pool has made, and gives away. A stream's state travels with each step,
 * so that any worker can take the next, and none has anything to forget. */
export type Task =
  | { op: 'ping' }
  | { op: 'keygen'; scheme: string; secret?: Uint8Array }
  | { op: 'sign'; scheme: string; secret: Uint8Array; data: Uint8Array; request: SignRequest }
  | { op: 'publicKey'; keyId: number }
  | { op: 'signWith'; keyId: number; data: Uint8Array; request: SignRequest }
  | { op: 'signStart'; keyId: number; request: SignRequest }
  | { op: 'signFinish'; keyId: number; stream: ParkedStream; frame: Frame }
  | { op: 'absorb'; stream: ParkedStream; data: Uint8Array }
  | ({ op: 'verify'; data: Uint8Array } & Verification & Required<Omit<Item, 'message'>>)
  // Without a stream it starts one, and with one it gives the verdict.
  | ({ op: 'verifyStream'; stream?: ParkedStream } & Verification & Required<Omit<Item, 'message'>>)
  // Each item is a key, a signature and a message, and `ends` has where each of those ends.
  | ({ op: 'verifyMany'; data: Uint8Array; ends: Float64Array } & Verification);

export interface PooledKey {
  scheme: string;
  secretKey: Uint8Array;
}

/** A worker answers each order that has tasks with one outcome for each, in order. */
export interface Order {
  /** First of all, for the built-in worker: a compiled module, or an addon's path. */
  engine?: object | string;
  /** Keys that the tasks need and that this worker lacks. */
  learn?: [number, PooledKey][];
  forget?: number;
  tasks?: Task[];
}

export type Outcome =
  { value: unknown } | { error: { isTypeError: boolean; code?: FalconErrorCode; message: string } };

export const wrap = <T>(content: T): { falconSimd: T } => ({ falconSimd: content });
export const unwrap = <T>(message: unknown): T | undefined => Object(message).falconSimd;

/** Wipes a task's copies of secrets, once it has been sent, run or dropped. */
export function wipeTask(task: Task): void {
  if ('secret' in task) task.secret?.fill(0);
  if ('request' in task) task.request.entropy?.fill(0);
  if ('stream' in task) task.stream?.state.fill(0);
}

/** Wipes a result's secrets, once it has been sent or nobody wants it. */
export function wipeOutcome(outcome: Outcome): void {
  const { secretKey, state } = Object('value' in outcome && outcome.value);
  (secretKey ?? state)?.fill(0);
}
