// The profiles whose right answers are known: each case is one question.
import { createHash } from 'node:crypto';
import { selection } from '../core/engine/selection.js';
import { generateKeys, type KeyPair } from '../core/scheme/secret-keys.js';
import type { Suite } from '../core/scheme/suite.js';
import { suites } from '../core/scheme/suites.js';
import type { Answer, Operation, Peer } from './peer.js';
import type { Result } from './results.js';
import { casesOf, schemeNameOf, type Vector } from './vectors.js';

export interface Case {
  name: string;
  operation: Operation;
  scheme: string;
  /** A good signature, in another format than the scheme's. */
  isOtherFormat?: boolean;
  fields(): Uint8Array[];
  /** The rule that an answer breaks, if it does. */
  fault(answer: Answer): string | undefined;
}

const hex = (text = ''): Uint8Array => Buffer.from(text, 'hex');
const sha256 = (bytes: Uint8Array = new Uint8Array()): string =>
  createHash('sha256').update(bytes).digest('hex');

const made = new Map<string, KeyPair>();

/** Vectors give a seed where a key would make them large. */
export function keysOf(scheme: string, seed = ''): KeyPair {
  const id = `${scheme} ${seed}`;
  made.set(
    id,
    made.get(id) ?? generateKeys(selection.core(), suites.get(scheme) as Suite, hex(seed)),
  );
  return made.get(id) as KeyPair;
}

const algorandCases = (): Vector[] =>
  casesOf('algorand-det1024').map((vector) => ({ ...vector, scheme: 'falcon1024det' }));

const verdictFault = ({ valid, why }: Vector, { word }: Answer): string | undefined =>
  (word === 'ok') === valid ? undefined : `it must be ${valid ? 'accepted' : 'refused'} (${why})`;

const verify = (): Case[] =>
  [
    ...casesOf('verify-edge', 'verify-format'),
    ...algorandCases().filter(({ kind, format }) => kind === 'verify' && format === 'compressed'),
  ].map((vector) => {
    const scheme = schemeNameOf(vector);
    return {
      name: vector.id as string,
      operation: 'verify',
      scheme,
      isOtherFormat: vector.validIfDetected && !vector.valid,
      fields: () => [
        vector.seed ? keysOf(scheme, vector.seed).publicKey : hex(vector.publicKey),
        hex(vector.message),
        hex(vector.signature),
      ],
      fault: (answer) => verdictFault(vector, answer),
    };
  });

const keys = (): Case[] =>
  casesOf('secret-keys').map((vector) => ({
    name: vector.id as string,
    operation: 'load',
    scheme: schemeNameOf(vector),
    fields: () => [hex(vector.secretKey)],
    fault: (answer) =>
      verdictFault(vector, answer) ??
      (answer.word === 'ok' && sha256(answer.fields[0]) !== sha256(hex(vector.publicKey))
        ? 'the public key must be g/f'
        : undefined),
  }));

const keygen = (): Case[] =>
  casesOf('keygen-seeds').map((vector) => ({
    name: `seed ${vector.seed?.slice(0, 16)}`,
    operation: 'keygen',
    scheme: schemeNameOf(vector),
    fields: () => [hex(vector.seed)],
    fault: ({ fields }) =>
      sha256(fields[0]) === vector.publicKeySha256 && sha256(fields[1]) === vector.secretKeySha256
        ? undefined
        : `a seed must give the reference's key pair${vector.note ? ` (${vector.note})` : ''}`,
  }));

const exact = (): Case[] =>
  [...casesOf('exact'), ...algorandCases().filter(({ kind }) => kind !== 'verify')].map(
    (vector) => {
      const scheme = schemeNameOf(vector);
      return {
        name: vector.id as string,
        operation: 'exact',
        scheme,
        fields: () => [
          keysOf(scheme, vector.seed).secretKey,
          hex(vector.message),
          hex(vector.entropy),
          Uint8Array.from(vector.sampler ? [vector.sampler] : []),
        ],
        fault: ({ fields }) =>
          sha256(fields[0]) === (vector.signatureSha256 ?? sha256(hex(vector.signature)))
            ? undefined
            : `the signature must have these very bytes${vector.why ? ` (${vector.why})` : ''}`,
      };
    },
  );

export const KNOWN_ANSWERS = { verify, keys, keygen, exact };

export const unsupported = (operation: Operation): string =>
  `the adapter does not claim ${operation}`;

export async function runCase(
  peer: Peer,
  { operation, scheme, isOtherFormat, fields, fault }: Case,
): Promise<Pick<Result, 'status' | 'detail'>> {
  if (!peer.supports(operation, scheme))
    return { status: 'not run', detail: unsupported(operation) };
  if (isOtherFormat && peer.takesAnyFormat)
    return { status: 'not run', detail: 'the adapter claims any-format' };
  const answer = await peer.ask(operation, scheme, fields());
  if (answer.word === 'skip') return { status: 'not run', detail: 'the adapter skipped it' };
  const detail = fault(answer);
  return detail ? { status: 'failed', detail } : { status: 'passed' };
}
