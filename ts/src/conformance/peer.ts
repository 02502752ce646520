// An implementation under test, as the line protocol of docs/conformance.md shows it.
import { spawn } from 'node:child_process';
import { quoted } from '../text/codecs.js';

export type Operation = 'verify' | 'load' | 'keygen' | 'sign' | 'exact';

/** `ok` with its fields, `no`, or `skip`. */
export interface Answer {
  word: string;
  fields: Uint8Array[];
}

export interface Peer {
  supports(operation: Operation, scheme: string): boolean;
  /** Its verifier takes other formats of a signature on purpose, as the specification allows. */
  readonly takesAnyFormat?: boolean;
  /** Rejects with a `PeerFailure`, after which the peer is not asked again. */
  ask(operation: Operation, scheme: string, fields: Uint8Array[]): Promise<Answer>;
}

/** The peer hung, crashed, flooded or spoke nonsense. */
export class PeerFailure extends Error {}

/** The longest answer, two keys, has 8,400 characters. */
const MOST_LINE = 65536;

interface Lines {
  exchange(line: string): Promise<string>;
  /** Ends the process, and rejects if it said anything that nobody asked for. */
  end(): Promise<void>;
}

function startLines(command: string, timeout: number): Lines {
  const isGroup = process.platform !== 'win32';
  // A group of its own, so that whatever the shell starts can be stopped too.
  const child = spawn(command, { shell: true, detached: isGroup });
  let [heard, complaints] = ['', ''];
  let failure: PeerFailure | undefined;
  let waiting: { resolve(line: string): void; reject(reason: unknown): void } | undefined;

  function stop(): void {
    try {
      if (child.pid) process.kill(isGroup ? -child.pid : child.pid, 'SIGKILL');
    } catch {
      // It has ended already.
    }
    for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy();
  }
  function fail(why: string): void {
    failure ??= new PeerFailure(
      `the adapter ${why}${complaints.trim() && `; it last wrote ${quoted(complaints.trim(), 300)}`}`,
    );
    waiting?.reject(failure);
    stop();
  }
  const interrupted = (signal: NodeJS.Signals): void => {
    stop();
    process.kill(process.pid, signal);
  };
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, interrupted);
  const closed = new Promise<void>((resolve) => child.on('close', () => resolve()));
  const ended = (status: number | null, signal: string | null): void =>
    fail(`ended with ${signal ?? `status ${status}`}`);
  child.on('close', ended).on('error', () => fail('could not be started'));
  child.stdin.on('error', () => {});
  child.stderr.setEncoding('utf8').on('data', (text) => {
    complaints = (complaints + text).slice(-300);
  });
  child.stdout.setEncoding('latin1').on('data', (text) => {
    heard += text;
    const end = heard.indexOf('\n');
    if (heard.length > MOST_LINE)
      fail(`floods its output: more than ${MOST_LINE} characters for one answer`);
    else if (!waiting || (end >= 0 && end < heard.length - 1))
      fail('floods its output: it wrote what nobody asked for');
    else if (end >= 0) {
      waiting.resolve(heard.trim());
      [heard, waiting] = ['', undefined];
    }
  });

  return {
    exchange(line) {
      if (failure) return Promise.reject(failure);
      const timer = setTimeout(
        () => fail(`hangs: no answer within ${timeout} seconds`),
        1000 * timeout,
      );
      child.stdin.write(`${line}\n`);
      return new Promise<string>((resolve, reject) => {
        waiting = { resolve, reject };
      }).finally(() => clearTimeout(timer));
    },
    async end() {
      const before = failure;
      child.off('close', ended).stdin.end();
      const timer = setTimeout(stop, 2000);
      await closed;
      clearTimeout(timer);
      stop();
      if (failure !== before) throw failure;
    },
  };
}

function answerOf(line: string): Answer {
  const [word, ...fields] = line.split(/ +/);
  if (word === 'no' || word === 'skip') return { word, fields: [] };
  if (word !== 'ok' || !fields.every((field) => /^(-|([0-9a-f]{2})+)$/i.test(field)))
    throw new PeerFailure(
      `the adapter's answer is not "ok" with hex, "no" or "skip": ${quoted(line)}`,
    );
  return { word, fields: fields.map((field) => Buffer.from(field, 'hex')) };
}

/** Starts an adapter, greets it, runs `use`, and ends it. */
export async function withAdapter(
  command: string,
  timeout: number,
  use: (peer: Peer) => Promise<void>,
): Promise<void> {
  const { exchange, end } = startLines(command, timeout);
  try {
    const greeting = await exchange('hello 1');
    const [word, ...claims] = greeting.split(/ +/);
    if (word !== 'ok')
      throw new PeerFailure(
        `the adapter must answer "hello 1" with "ok" and what it supports, not ${quoted(greeting)}`,
      );
    await use({
      supports: (operation, scheme) => claims.includes(`${operation}:${scheme}`),
      takesAnyFormat: claims.includes('any-format'),
      ask: async (operation, scheme, fields) =>
        answerOf(
          await exchange(
            [
              operation,
              scheme,
              ...fields.map((field) => Buffer.from(field).toString('hex') || '-'),
            ].join(' '),
          ),
        ),
    });
  } finally {
    await end();
  }
}
