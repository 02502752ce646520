import type { Request } from '../protocol.ts';

export interface Case extends Request {
  name: string;
  /** The right reply, or a function that throws on a wrong one, where one is known from outside. */
  expected?: Uint8Array | ((reply: Uint8Array) => void);
}

/** One column of the parity table. */
export interface Check {
  name: string;
  cases: Case[];
  /** Slow targets run only their share of the cases. */
  heavy?: boolean;
  /** The cases come from vector files, so they vary with the set at hand and have no golden digest. */
  external?: boolean;
  /** Throws unless the replies to all the cases are right together. */
  judge?(replies: Uint8Array[]): void;
}

export const request = (name, routine, args, expected = undefined): Case => ({
  name: `${routine} ${name}`,
  routine,
  args,
  expected,
});
