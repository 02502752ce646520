import { getSystemErrorMap } from 'node:util';

export const EXIT = { ok: 0, badSignature: 1, usage: 2, failed: 3 } as const;

/** The command line itself is wrong. */
export class UsageError extends Error {}

/** A line for people. `--quiet` drops those whose status is 0. */
export interface Line {
  text: string;
  status?: number;
}

/** What a command has to say, for people and as JSON. */
export interface Report {
  status?: number;
  lines: (string | Line)[];
  json: object;
  /** Data for standard output. The lines then go to standard error. */
  output?: string | Uint8Array;
}

/** An error's message. The system's own would quote a path, which may be a key given by mistake. */
export function reasonOf(error: unknown): string {
  const { errno = 0, path, message = 'unknown failure' } = Object(error) as NodeJS.ErrnoException;
  return (
    getSystemErrorMap().get(errno)?.[1] ?? (path === undefined ? message : 'the name is not valid')
  );
}

export function failureOf(error: unknown): Report {
  const usage = error instanceof UsageError;
  const message = reasonOf(error);
  return {
    status: usage ? EXIT.usage : EXIT.failed,
    lines: [
      `falcon-simd: ${message.replaceAll('\n', ' ')}`,
      ...(usage ? ["Run 'falcon-simd --help' for the commands."] : []),
    ],
    json: { error: { code: usage ? 'USAGE' : (Object(error).code ?? 'FAILED'), message } },
  };
}

/** Runs `one` on every file, even after a failure. A bad signature outranks any other failure. */
export async function forEachFile<T extends { file: string }>(
  items: T[],
  one: (item: T) => Promise<Report>,
): Promise<Report & { json: { files: object[] } }> {
  const reports: Report[] = [];
  for (const item of items) {
    reports.push(
      await one(item).catch((error) => {
        const { lines, json } = failureOf(error);
        return {
          status: EXIT.failed,
          lines: lines.slice(0, 1),
          json: { file: item.file, ...json },
        };
      }),
    );
  }
  const failed = reports.filter(({ status }) => status);
  const status =
    failed.length === 0
      ? EXIT.ok
      : Math.min(...new Set(failed.map((report) => report.status as number)));
  const lines = reports.flatMap((report) =>
    report.lines.map((text) => ({ text: text as string, status: report.status ?? EXIT.ok })),
  );
  if (status) lines.push({ text: `${failed.length} of ${items.length} files FAILED`, status });
  return { status, lines, json: { files: reports.map(({ json }) => json) } };
}
