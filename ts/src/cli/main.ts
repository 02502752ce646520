#!/usr/bin/env node
import { escapeControls } from '../text/codecs.js';
import { COMMON_FLAGS, commands, helpText } from './catalogue.js';
import { startAnEngine } from './engines.js';
import { parseFlags } from './flags.js';
import { wordOf } from './names.js';
import { EXIT, failureOf, type Report, UsageError } from './outcome.js';

function help(name?: string): Report {
  const text = helpText(name && Object.hasOwn(commands, name) ? name : undefined);
  return { lines: text.split('\n'), json: { help: text } };
}

async function run([name, ...args]: string[]): Promise<Report & { quiet?: boolean }> {
  if (['help', '--help', '-h'].includes(name)) return help(args[0]);
  if (name === '--version') return { lines: [PACKAGE_VERSION], json: { version: PACKAGE_VERSION } };
  if (!Object.hasOwn(commands, name))
    throw new UsageError(name ? `there is no command ${wordOf(name)}` : 'a command is missing');
  const command = commands[name];
  const { flags, files } = parseFlags(args, [...command.flags, ...COMMON_FLAGS]);
  if (flags.help) return help(name);
  if (files.length > command.mostFiles)
    throw new UsageError(`${name} takes ${command.mostFiles ? 'one file' : 'no file'}`);
  await startAnEngine();
  return { ...(await command.run(flags, files)), quiet: flags.quiet };
}

async function main(args: string[]): Promise<void> {
  // An uncaught error would exit with 1, which means a bad signature.
  process.on('uncaughtException', () => process.exit(EXIT.failed));
  process.stdout.on('error', () => process.exit(EXIT.failed));
  process.stderr.on('error', () => {});
  const {
    status = EXIT.ok,
    lines,
    json,
    output,
    quiet,
  }: Awaited<ReturnType<typeof run>> = await run(args).catch(failureOf);
  process.exitCode = status;
  if (args.slice(0, args.includes('--') ? args.indexOf('--') : undefined).includes('--json')) {
    process.stdout.write(`${escapeControls(JSON.stringify(json))}\n`);
    return;
  }
  if (output !== undefined) process.stdout.write(output);
  for (const line of lines) {
    const { text, status: own = status } = typeof line === 'string' ? { text: line } : line;
    const stream = own >= EXIT.usage || output !== undefined ? process.stderr : process.stdout;
    if (!quiet || own !== EXIT.ok) stream.write(`${escapeControls(text)}\n`);
  }
}

main(process.argv.slice(2));
