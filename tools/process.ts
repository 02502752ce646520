// Paths and child processes, for the build tools, the tests and the benchmark.
import { spawn } from 'node:child_process';
import { accessSync, constants } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

export const root = resolve(fileURLToPath(new URL('..', import.meta.url)));

export interface RunOptions {
  input?: Uint8Array | string;
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  /** Milliseconds; ten minutes unless given. */
  timeout?: number;
}

export interface Outcome {
  /** The exit status, or the name of the signal that ended the process. */
  status: number | string;
  stdout: Buffer;
  stderr: string;
}

/** Runs a program, without a shell, and reports however it ends. */
export function attempt(command: readonly string[], options: RunOptions = {}): Promise<Outcome> {
  const { input = '', cwd = root, env = {}, timeout = 600_000 } = options;
  return new Promise((done, fail) => {
    const child = spawn(command[0], command.slice(1), {
      cwd,
      env: { ...process.env, ...env },
      timeout,
      killSignal: 'SIGKILL',
    });
    const stdout: Buffer[] = [];
    const stderr: Buffer[] = [];
    child.stdout.on('data', (chunk: Buffer) => stdout.push(chunk));
    child.stderr.on('data', (chunk: Buffer) => stderr.push(chunk));
    // A child may exit before it has read its input. Its status then tells the story.
    child.stdin.on('error', () => {});
    child.on('error', fail);
    child.on('close', (code, signal) =>
      done({
        status: code ?? String(signal),
        stdout: Buffer.concat(stdout),
        stderr: Buffer.concat(stderr).toString(),
      }),
    );
    child.stdin.end(input);
  });
}

/** Runs a program that must succeed, and gives its standard output. */
export async function run(command: readonly string[], options: RunOptions = {}): Promise<Buffer> {
  const { status, stdout, stderr } = await attempt(command, options);
  if (status === 0) return stdout;
  const output = `${stdout
    .subarray(-2000)
    .toString()
    .replace(/[^\n -~]+/g, '')}\n${stderr.slice(-6000)}`;
  throw new Error(`${command.slice(0, 8).join(' ')} ended with ${status}\n${output}`);
}

/** The full path of a program, or undefined if it is not installed. */
export function which(program: string): string | undefined {
  const folders = program.includes('/') ? [''] : (process.env.PATH ?? '').split(delimiter);
  return folders
    .map((folder) => join(folder, program))
    .find((path) => {
      try {
        accessSync(path, constants.X_OK);
        return true;
      } catch {
        return false;
      }
    });
}

export interface Conversation {
  pid?: number;
  /** Sends a line, and gives the line that answers it. */
  ask(line: string): Promise<string>;
  end(): void;
}

/** Starts a program that answers each line of input with one line. */
export function converse(command: readonly string[]): Conversation {
  const child = spawn(command[0], command.slice(1), { stdio: ['pipe', 'pipe', 'inherit'] });
  const answers = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  return {
    pid: child.pid,
    async ask(line) {
      child.stdin.write(`${line}\n`);
      const { done, value } = await answers.next();
      if (done) throw new Error(`${command[0]} ended at: ${line.slice(0, 80)}`);
      return value;
    },
    end: () => child.stdin.end(),
  };
}
