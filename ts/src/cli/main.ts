#!/usr/bin/env node
import { type ParseArgsConfig, parseArgs } from 'node:util';
import { escapeControls, quoted } from '../text/codecs.js';
import { buildNative } from './build-native.js';
import { inspectFile, keygen, sign, verify } from './commands.js';
import type { Flags } from './inputs.js';
import { EXIT, type Report, UsageError } from './outcome.js';

const HELP = `Usage:
  falcon-simd keygen --out NAME [--scheme S] [--format F] [--layout L] [--force]
  falcon-simd sign --key KEY [FILE] [--out SIG] [--scheme S] [--format F] [--force]
  falcon-simd verify --key KEY [FILE] [--signature SIG | --attached] [--scheme S]
  falcon-simd inspect [FILE]
  falcon-simd build-native

keygen writes NAME.key (mode 0600) and NAME.pub. SIG is FILE.sig unless given.
No FILE, or -, is standard input. Keys and signatures are read in any format.

  --scheme       falcon512 (default), falcon1024; either with padded, ct or buff
                 at its end; fndsa512-2026-07, fndsa1024-2026-07
  --format       pem (default for keys), der, jwk; raw (default for signatures),
                 hex, base64
  --layout       of a PEM or DER secret key: bouncycastle (default) or oqs
  --attached     FILE is a signed message, with the signature in it
  --context T    text that the signature is bound to (buff and fndsa)
  --prehash H    FILE is a digest made with H, such as SHA-256 (buff and fndsa)
  --external-mu  FILE is the 64 bytes of mu (fndsa)
  --force        replace existing files (an old FILE.sig needs no --force)
  --json         print one JSON object, for errors too
  --help, --version

Exit status: 0 success, 1 bad signature, 2 wrong usage, 3 any other failure.`;

const text = { type: 'string' } as const;
const toggle = { type: 'boolean' } as const;
const out = { ...text, short: 'o' };
const keyed = {
  key: { ...text, short: 'k' },
  scheme: text,
  context: text,
  prehash: text,
  'external-mu': toggle,
};

interface Command {
  run(flags: Flags, file?: string): Report | Promise<Report>;
  options: ParseArgsConfig['options'];
  files: number;
}

const commands: Record<string, Command> = {
  keygen: {
    run: keygen,
    options: { out, scheme: text, format: text, layout: text, force: toggle },
    files: 0,
  },
  sign: { run: sign, options: { ...keyed, out, format: text, force: toggle }, files: 1 },
  verify: {
    run: verify,
    options: { ...keyed, signature: { ...text, short: 's' }, attached: toggle },
    files: 1,
  },
  inspect: { run: inspectFile, options: {}, files: 1 },
  'build-native': { run: buildNative, options: {}, files: 0 },
};

const helpReport: Report = { lines: HELP.split('\n'), json: { help: HELP } };

async function run([name, ...args]: string[]): Promise<Report> {
  if (['help', '--help', '-h'].includes(name)) return helpReport;
  if (name === '--version') return { lines: [PACKAGE_VERSION], json: { version: PACKAGE_VERSION } };
  if (!Object.hasOwn(commands, name))
    throw new UsageError(name ? `there is no command ${quoted(name)}` : 'a command is missing');
  const command = commands[name];
  const options = { ...command.options, json: toggle, help: { ...toggle, short: 'h' } };
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  if (values.help) return helpReport;
  if (positionals.length > command.files)
    throw new UsageError(`${name} takes ${command.files ? 'one file' : 'no file'}`);
  return command.run(values as Flags, positionals[0]);
}

function failure(error: Error & { code?: string }): Report {
  const usage = error instanceof UsageError || error.code?.startsWith('ERR_PARSE_ARGS');
  return {
    status: usage ? EXIT.usage : EXIT.failed,
    lines: [
      `falcon-simd: ${error.message.replaceAll('\n', ' ')}`,
      ...(usage ? ["Run 'falcon-simd --help' for the commands."] : []),
    ],
    json: { error: { code: usage ? 'USAGE' : (error.code ?? 'FAILED'), message: error.message } },
  };
}

async function main(args: string[]): Promise<void> {
  // An uncaught error would exit with 1, which means a bad signature.
  process.stdout.on('error', () => process.exit(EXIT.failed));
  const { status = EXIT.ok, lines, json } = await run(args).catch(failure);
  const asJson = args.includes('--json');
  const stream = asJson || status < EXIT.usage ? process.stdout : process.stderr;
  for (const line of asJson ? [JSON.stringify(json)] : lines)
    stream.write(`${escapeControls(line)}\n`);
  process.exitCode = status;
}

main(process.argv.slice(2));
