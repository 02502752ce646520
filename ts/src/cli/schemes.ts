// Turns flags into a scheme and its options.
import { selection } from '../core/engine/selection.js';
import { signingScheme } from '../core/scheme/signing.js';
import type { FramingOptions, Suite } from '../core/scheme/suite.js';
import { suites } from '../core/scheme/suites.js';
import { toUtf8 } from '../text/codecs.js';
import { type Flags, isLossy, oneOf } from './flags.js';
import { UsageError } from './outcome.js';

export const suiteNamed = (name: string): Suite =>
  suites.get(oneOf(name, [...suites.keys()], 'scheme')) as Suite;
export const schemeOf = (suite: Suite): ReturnType<typeof signingScheme> =>
  signingScheme(suite, selection);

export function framingOptions(flags: Flags, { name, framing, format }: Suite): FramingOptions {
  if (isLossy(flags.context ?? '')) throw new UsageError('--context is not UTF-8');
  const options = {
    context: flags.context === undefined ? undefined : toUtf8(flags.context),
    prehash: flags.prehash,
    externalMu: flags['external-mu'],
  };
  for (const [option, flag] of [
    ['context', 'context'],
    ['prehash', 'prehash'],
    ['externalMu', 'external-mu'],
  ] as const) {
    if (options[option] !== undefined && !framing.signOptions.includes(option))
      throw new UsageError(`${name} has no --${flag}`);
  }
  try {
    framing.frame(options, format);
  } catch (error) {
    throw new UsageError((error as Error).message.replace('options.', '--'));
  }
  return options;
}
