// Every command, with its flags and its help.
import { buildNative } from './commands/build-native.js';
import { inspectFile } from './commands/inspect.js';
import { convert, keygen, pubkey } from './commands/keys.js';
import { parity } from './commands/parity.js';
import { selftest } from './commands/selftest.js';
import { sign } from './commands/sign.js';
import { verify } from './commands/verify.js';
import { FLAGS, type FlagName, type Flags } from './flags.js';
import type { Report } from './outcome.js';

export interface Command {
  usage: string;
  about: string;
  flags: FlagName[];
  mostFiles: number;
  run(flags: Flags, files: string[]): Report | Promise<Report>;
}

export const COMMON_FLAGS: FlagName[] = ['quiet', 'json', 'help'];
const KEYED: FlagName[] = ['key', 'key-env', 'passphrase-env', 'scheme'];
const FRAMED: FlagName[] = ['context', 'prehash', 'external-mu'];
const MANY = Number.POSITIVE_INFINITY;

export const commands: Record<string, Command> = {
  keygen: {
    usage: '--out NAME [--encrypt]',
    about: 'Writes a new key pair to NAME.key (mode 0600) and NAME.pub.',
    flags: ['out', 'encrypt', 'passphrase-env', 'scheme', 'format', 'layout', 'oid', 'force'],
    mostFiles: 0,
    run: keygen,
  },
  sign: {
    usage: '--key KEY | --key-env VAR  [FILE...] [--manifest LIST | --attached]',
    about:
      'Writes FILE.sig for each file, or FILE.signed with --attached, or one signed manifest. No FILE, or -, is standard input.',
    flags: [...KEYED, 'out', 'manifest', 'attached', 'format', ...FRAMED, 'force'],
    mostFiles: MANY,
    run: sign,
  },
  verify: {
    usage: '--key KEY | --trusted KEYS  [FILE... | --manifest LIST] [--attached [--out OUT]]',
    about:
      'Checks every file, and fails if any does. With --attached, --out gets the message if it is valid. Signatures are read in any format.',
    flags: [...KEYED, 'trusted', 'signature', 'manifest', 'attached', 'out', ...FRAMED, 'force'],
    mostFiles: MANY,
    run: verify,
  },
  pubkey: {
    usage: '--key KEY [--out OUT] [--format F]',
    about: "Writes a key's public half, to standard output unless --out is given.",
    flags: [...KEYED, 'out', 'format', 'oid', 'force'],
    mostFiles: 0,
    run: pubkey,
  },
  convert: {
    usage: '--key KEY --out OUT [--format F] [--layout L] [--encrypt]',
    about: 'Writes a key in another format. It is encrypted only with --encrypt.',
    flags: [...KEYED, 'out', 'format', 'layout', 'oid', 'encrypt', 'new-passphrase-env', 'force'],
    mostFiles: 0,
    run: convert,
  },
  inspect: {
    usage: '[FILE]',
    about: 'Says what a key or a signature is. It verifies nothing.',
    flags: [],
    mostFiles: 1,
    run: inspectFile,
  },
  selftest: {
    usage: '[--json] [--junit FILE]',
    about: 'Runs known answers on every engine that works here.',
    flags: ['junit'],
    mostFiles: 0,
    run: selftest,
  },
  parity: {
    usage: '--exec COMMAND [--profile P] [--scheme S]',
    about:
      'Tests any Falcon implementation, through an adapter that speaks the line protocol of docs/conformance.md. Without --scheme it tests every scheme.',
    flags: ['exec', 'profile', 'scheme', 'timeout', 'signatures', 'junit'],
    mostFiles: 0,
    run: parity,
  },
  'build-native': {
    usage: '',
    about: 'Builds the native engine, with CMake and a C compiler.',
    flags: [],
    mostFiles: 0,
    run: buildNative,
  },
};

const wrapped = (text: string, width: number): string[] =>
  text.match(new RegExp(`\\S.{0,${width - 1}}(?= |$)`, 'g')) ?? [];

/** For one command, or for all. */
export function helpText(name?: string): string {
  const shown = name ? [name] : Object.keys(commands);
  const flags = new Set([...shown.flatMap((one) => commands[one].flags), ...COMMON_FLAGS]);
  const described = [...flags].flatMap((flag) =>
    wrapped(FLAGS[flag][1], 70).map(
      (line, i) => `  ${(i ? '' : `--${flag} ${FLAGS[flag][0]}`).padEnd(26)}${line}`,
    ),
  );
  return [
    'Usage:',
    ...shown.map((one) => `  falcon-simd ${one} ${commands[one].usage}`.trimEnd()),
    '',
    ...wrapped(
      name
        ? commands[name].about
        : 'Each command has its own --help. --version prints the version.',
      96,
    ),
    '',
    ...described,
    '',
    'Exit status: 0 success, 1 bad signature or failed test, 2 wrong usage, 3 any other failure.',
  ].join('\n');
}
