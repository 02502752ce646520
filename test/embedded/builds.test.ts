// The smaller CMake builds, and the firmware example.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { attempt, root, run } from '../../tools/process.ts';
import { parityKeys, signCase } from '../parity/checks/signing.ts';
import { oracle } from '../parity/targets/portable.ts';
import { flipped, seeded, toHex } from '../support/bytes.ts';
import { needs } from '../support/needs.ts';
import { ARM_GCC, emulate, QEMU, usesR9 } from './board.ts';

const scratch = mkdtempSync(join(tmpdir(), 'falcon-simd-embedded-'));
afterAll(() => rmSync(scratch, { recursive: true }));

async function cmake(name, source, ...options) {
  const folder = join(scratch, name);
  await run(['cmake', '-G', 'Ninja', '-S', source, '-B', folder, ...options]);
  await run(['cmake', '--build', folder, '-j', '2']);
  return folder;
}

const HOST_PROGRAMS = ['cmake', 'ninja', 'cc', 'nm', ...oracle.needs];
const [OK, INVALID_SIGNATURE, ERROR_SCHEME] = [0, 1, 3];

/** Builds the library, and caller.c with the flags of its pkg-config file. */
async function hostBuild(name, option, ...flags) {
  const folder = await cmake(
    name,
    'native',
    option,
    '-DCMAKE_SHARED_LINKER_FLAGS=-Wl,--no-undefined',
  );
  const [degreeFlag] = readFileSync(join(folder, 'falcon_simd.pc'), 'utf8').match(/-DFSIMD\S+/);
  const [program, library] = [join(folder, 'caller'), join(folder, 'libfalcon_simd.a')];
  await run([
    'cc',
    '-Inative/include',
    degreeFlag,
    ...flags,
    'test/embedded/caller.c',
    library,
    '-o',
    program,
  ]);
  const call = (verb, degree, ...args) => attempt([program, verb, `${degree}`, ...args.map(toHex)]);
  return { call, library };
}

async function signedByOracle(degree) {
  const key = (await parityKeys(oracle)).find(
    (one) => one.degree === degree && one.kind === 'padded',
  );
  const request = signCase(key, 'smaller builds');
  const [reply] = await oracle.execute([request]);
  const [, , message, entropy] = request.args;
  return { ...key, message, entropy, signature: reply.subarray(1) };
}

test('FSIMD_VERIFY_ONLY verifies, and holds nothing of signing', async (context) => {
  needs(context, ...HOST_PROGRAMS);
  const { call, library } = await hostBuild('verify-only', '-DFSIMD_VERIFY_ONLY=ON');
  for (const degree of [512, 1024]) {
    const { publicKey, message, signature } = await signedByOracle(degree);
    const verify = async (bytes) =>
      (await call('verify', degree, publicKey, bytes, signature)).status;
    expect([await verify(message), await verify(flipped(message, 0))]).toEqual([
      OK,
      INVALID_SIGNATURE,
    ]);
  }
  const symbols = (await run(['nm', '-g', library])).toString();
  expect(
    symbols.match(
      /fsimd_\w*(sign\b|keygen|signer_init|secret_key_load|fft|twiddle|sampl|solve)\w*/g,
    ),
  ).toBeNull();
});

test('FSIMD_MAX_DEGREE=512 gives the same signatures, and refuses Falcon-1024', async (context) => {
  needs(context, ...HOST_PROGRAMS);
  const { call } = await hostBuild('512-only', '-DFSIMD_MAX_DEGREE=512', '-DWITH_SIGNING');
  const { publicKey, message, entropy, signature } = await signedByOracle(512);
  const seed = seeded('key 512', 48);
  expect(toHex((await call('sign', 512, seed, message, entropy)).stdout)).toBe(toHex(signature));
  expect((await call('verify', 512, publicKey, message, signature)).status).toBe(OK);
  expect((await call('sign', 1024, seed, message, entropy)).status).toBe(ERROR_SCHEME);
  expect((await call('verify', 1024, publicKey, message, signature)).status).toBe(ERROR_SCHEME);
});

test('the boot loader accepts only what the npm package signed with its key', async (context) => {
  needs(context, 'cmake', 'ninja', ARM_GCC, QEMU);
  const example = join(root, 'examples', 'firmware');
  const vendor = (...words) =>
    run([process.execPath, join(example, 'sign.mjs'), ...words], { cwd: scratch });
  writeFileSync(join(scratch, 'firmware'), seeded('firmware', 100_001));
  const signedWith = async (keys) => {
    await vendor('keygen', keys);
    await vendor('sign', keys, 'firmware', 'image');
    return readFileSync(join(scratch, 'image'));
  };
  const [image, foreign] = [await signedWith('ours'), await signedWith('theirs')];
  const program = join(await cmake('example', example, `-DKEYS=${scratch}/ours`), 'bootloader');
  const boot = async (input) => {
    const { status, stdout } = await attempt(emulate(program), { input });
    return [status, stdout.toString()];
  };

  expect(await boot(image)).toEqual([0, 'accepted\n']);
  const tampered = [1, 100, 666, -1].map((at) => flipped(image, at));
  const cut = [0, 300, image.length - 1].map((length) => image.subarray(0, length));
  for (const bad of [...tampered, ...cut, foreign])
    expect(await boot(bad)).toEqual([1, 'refused: the signature is not valid\n']);
  expect(usesR9((await run(['arm-none-eabi-objdump', '-d', program])).toString())).toEqual([]);
});
