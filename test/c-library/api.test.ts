// install.test.ts runs api.c on the installed library. Here it must notice each guard that is taken out.
import { expect, test } from 'vitest';
import { compile } from '../../tools/compile.ts';
import { attempt } from '../../tools/process.ts';
import { variantOfNative } from '../../tools/variant.ts';
import { libraryFrom } from '../parity/targets/x86.ts';
import { needs } from '../support/needs.ts';

test.for([
  [
    'scheme/verify/verify.c',
    '!checksums_differ(stream->key_mark, mark_of(verifier))',
    'true',
    'fsimd_verify_finish(&stream, &other,',
  ],
  [
    'scheme/common/message.c',
    'if (status != FSIMD_OK) wipe(stream, sizeof *stream);',
    '',
    'fsimd_sign_finish(&stream, &signer,',
  ],
  [
    'scheme/algorand/sign.c',
    'signer, offsetof(deterministic_signer, mark)',
    '&signer->coins, sizeof signer->coins',
    'FSIMD_ERROR_DAMAGED',
  ],
])('api.c fails when %s loses a guard', async ([file, guard, replacement, check], context) => {
  needs(context, 'clang-19');
  const program = await compile({
    ...libraryFrom('sse2'),
    native: await variantOfNative({ [file]: [guard, replacement] }),
    sources: ['test/c-library/api.c'],
    libraries: ['-lm', '-pthread'],
  });
  const { status, stdout } = await attempt([program]);
  expect([status, stdout.toString()]).toEqual([1, expect.stringContaining(check)]);
});
