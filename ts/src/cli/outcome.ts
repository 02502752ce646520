export const EXIT = { ok: 0, badSignature: 1, usage: 2, failed: 3 } as const;

/** The command line itself is wrong. */
export class UsageError extends Error {}

/** What a command has to say, for people and as JSON. */
export interface Report {
  status?: number;
  lines: string[];
  json: object;
}
