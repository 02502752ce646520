// A passphrase, from the environment or from a prompt that does not echo.
import { closeSync, openSync, writeSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { Writable } from 'node:stream';
import { ReadStream } from 'node:tty';
import type { Bytes } from '../core/base/arguments.js';
import { passphraseBytes } from '../keys/pbes2.js';
import { type FlagName, fromEnvironment, isLossy } from './flags.js';
import { UsageError } from './outcome.js';

/** The terminal itself, since standard input may be the message. */
function openTerminal(flag: FlagName): [input: number, output: number] {
  const [input, output] =
    process.platform === 'win32' ? ['\\\\.\\CONIN$', '\\\\.\\CONOUT$'] : ['/dev/tty', '/dev/tty'];
  try {
    return [openSync(input, 'r+'), openSync(output, 'w')];
  } catch {
    throw new UsageError(
      `a passphrase is needed, and there is no terminal to ask on: use --${flag} VAR`,
    );
  }
}

async function ask(questions: string[], flag: FlagName): Promise<string[]> {
  const [inputFd, outputFd] = openTerminal(flag);
  const input = new ReadStream(inputFd);
  // readline takes the terminal out of its echoing mode, and echoes to this instead.
  const output = new Writable({ write: (_chunk, _encoding, done) => done() });
  const reader = createInterface({ input, output, terminal: true, historySize: 0 });
  const lines = reader[Symbol.asyncIterator]();
  try {
    const answers: string[] = [];
    for (const question of questions) {
      writeSync(outputFd, question);
      const { done, value } = await lines.next();
      writeSync(outputFd, '\r\n');
      if (done) throw new Error('no passphrase was given');
      answers.push(value);
    }
    return answers;
  } finally {
    reader.close();
    input.destroy();
    closeSync(outputFd);
  }
}

/** With two questions, the answers must agree. The receiver wipes the result. */
export async function passphraseFrom(
  variable: string | undefined,
  flag: FlagName,
  ...questions: string[]
): Promise<Bytes> {
  const [answer, again = answer] =
    variable === undefined ? await ask(questions, flag) : [fromEnvironment(variable, flag)];
  if (answer !== again) throw new Error('the two passphrases differ');
  if (isLossy(answer)) throw new Error('the passphrase is not UTF-8');
  return passphraseBytes(answer);
}
