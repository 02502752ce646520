// What passes between a pool and its workers.
import type { FalconErrorCode } from '../core/base/errors.js';
import type { AnySignOptions } from '../core/scheme/signing.js';
import type { FramingOptions } from '../core/scheme/suite.js';

export type Task =
  | { op: 'ping' }
  | { op: 'keygen'; scheme: string; secret?: Uint8Array }
  | {
      op: 'sign';
      scheme: string;
      secret: Uint8Array;
      message: Uint8Array;
      options?: AnySignOptions;
    }
  | {
      op: 'verify';
      scheme: string;
      publicKey: Uint8Array;
      signature: Uint8Array;
      message: Uint8Array;
      options?: FramingOptions;
    }
  | { op: 'publicKey'; keyId: number }
  | { op: 'signWith'; keyId: number; message: Uint8Array; options?: AnySignOptions };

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

/** Wipes a task's copies of secrets, once it has been sent, run or dropped. */
export function wipeTask(task: Task): void {
  if ('secret' in task) task.secret?.fill(0);
  if (task.op === 'sign' || task.op === 'signWith') task.options?.entropy?.fill(0);
}
