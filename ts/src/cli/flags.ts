// The command line. None of it is ignored, and none that could be a secret is echoed.
import { parseArgs } from 'node:util';
import { wordOf } from './names.js';
import { UsageError } from './outcome.js';

/** Each flag's value, if it takes one, and what it does. */
export const FLAGS = {
  key: ['KEY', 'a key file, in any format'],
  'key-env': ['VAR', "an environment variable that holds the key's text"],
  trusted: [
    'KEYS',
    'a file of one or more public keys, or a folder of .pub files; may be repeated',
  ],
  'passphrase-env': [
    'VAR',
    'an environment variable that holds the passphrase, in place of a prompt',
  ],
  'new-passphrase-env': ['VAR', 'the same for the key that is written, if its passphrase differs'],
  encrypt: ['', 'protect the secret key with a passphrase'],
  signature: ['SIG', 'the signature, if it is not FILE.sig'],
  out: ['OUT', 'where to write; - is standard output'],
  manifest: ['LIST', 'a list of files that sha256sum -c also reads, signed in LIST.sig'],
  attached: ['', 'the message and its signature are one file'],
  scheme: [
    'S',
    'falcon512 (default), falcon1024; either with padded, ct or buff at its end; falcon1024det; fndsa512-2026-07, fndsa1024-2026-07',
  ],
  format: ['F', 'pem (default for keys), der, jwk; raw (default for signatures), hex, base64'],
  layout: ['L', 'of a PEM or DER secret key: bouncycastle (default) or oqs'],
  oid: [
    'O',
    'of a PEM or DER key: current (default), padded, or legacy for Bouncy Castle 1.78 to 1.80',
  ],
  context: ['T', 'text that the signature is bound to (buff and fndsa)'],
  prehash: ['H', 'FILE is a digest made with H, such as SHA-256 (buff and fndsa)'],
  'external-mu': ['', 'FILE is the 64 bytes of mu (fndsa)'],
  force: ['', 'replace existing files (an old FILE.sig needs no --force)'],
  exec: ['COMMAND', 'a shell command that starts the adapter'],
  profile: ['P', 'verify, keys, keygen, sign or exact; may be repeated; all by default'],
  timeout: ['SECONDS', 'how long to wait for each answer; 20 by default'],
  signatures: [
    'COUNT',
    'how many signatures the sign profile asks for in each scheme; 1000 by default',
  ],
  junit: ['FILE', 'write the results there too, as JUnit XML'],
  quiet: ['', 'print failures only'],
  json: ['', 'print one JSON object, for errors too'],
  help: ['', 'describe the command'],
} as const;

export type FlagName = keyof typeof FLAGS;
const REPEATED = ['trusted', 'profile'] as const;

export type Flags = {
  [Name in FlagName]?: Name extends (typeof REPEATED)[number]
    ? string[]
    : (typeof FLAGS)[Name][0] extends ''
      ? boolean
      : string;
};

const SHORT: Partial<Record<FlagName, string>> = {
  key: 'k',
  signature: 's',
  out: 'o',
  quiet: 'q',
  help: 'h',
};

/** Node turns bytes that are not UTF-8 into U+FFFD, so two different values could pass as one. */
export const isLossy = (text: string): boolean => text.includes('\ufffd');

export function parseFlags(
  args: string[],
  allowed: readonly FlagName[],
): { flags: Flags; files: string[] } {
  const options = Object.fromEntries(
    allowed.map((name) => [
      name,
      {
        type: FLAGS[name][0] ? ('string' as const) : ('boolean' as const),
        ...(SHORT[name] && { short: SHORT[name] }),
      },
    ]),
  );
  // The strict parser's errors quote their arguments.
  const { tokens, positionals } = parseArgs({ args, options, strict: false, tokens: true });
  const flags: Record<string, unknown> = {};
  for (const token of tokens) {
    if (token.kind !== 'option') continue;
    const { name, rawName, value, inlineValue } = token;
    if (/^pass(phrase|word)$/.test(name))
      throw new UsageError(
        'a passphrase is never an argument: use the prompt, or --passphrase-env VAR',
      );
    if (!Object.hasOwn(options, name))
      throw new UsageError(`this command has no option ${wordOf(rawName)}`);
    const takesValue = options[name].type === 'string';
    if (takesValue !== (value !== undefined))
      throw new UsageError(`--${name} takes ${takesValue ? 'a' : 'no'} value`);
    if (!inlineValue && /^-./s.test(value ?? ''))
      throw new UsageError(
        `the value of --${name} is missing; write one that starts with a dash as --${name}=VALUE`,
      );
    if (REPEATED.includes(name as never))
      flags[name] = [...((flags[name] as string[]) ?? []), value];
    else if (takesValue && (flags[name] ?? value) !== value)
      throw new UsageError(`--${name} is given twice, with different values`);
    else flags[name] = value ?? true;
  }
  return { flags, files: positionals };
}

export function oneOf<T extends string>(value: string, choices: readonly T[], flag: FlagName): T {
  if (choices.includes(value as T)) return value as T;
  throw new UsageError(`--${flag} is ${wordOf(value)}, but must be one of ${choices.join(', ')}`);
}

export function atMostOne(flags: Flags, ...names: FlagName[]): void {
  const given = names.filter((name) => flags[name] !== undefined);
  if (given.length > 1) throw new UsageError(`--${given[0]} and --${given[1]} cannot go together`);
}

/** The variable's name is not shown: people pass its value by mistake. */
export function fromEnvironment(variable: string, flag: FlagName): string {
  const value = process.env[variable];
  if (!value)
    throw new UsageError(
      `the variable that --${flag} names is empty or not set; pass its name, not its value`,
    );
  return value;
}
