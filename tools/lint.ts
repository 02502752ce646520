// Every static check. The compilers' warnings are errors in each build of tools/compile.ts.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { CORE_FLAGS, cached } from './compile.ts';
import { attempt, run, which } from './process.ts';
import { backendNames, backendUnit, dispatchFlag, readBackend } from './sources.ts';
import { emcc, toolPath } from './toolchains.ts';

interface Check {
  name: string;
  command: string[];
  needs?: string;
  /** What is wrong, given the output of a command that failed. */
  faults?(output: string): string;
}

const tracked = async (...patterns: string[]): Promise<string[]> =>
  (await run(['git', 'ls-files', '--cached', '--others', '--exclude-standard', ...patterns]))
    .toString()
    .split('\n')
    .filter(Boolean);

const INCLUDES = ['-Inative', '-Inative/include'];

const tidy = (name: string, files: string[], flags: string[]): Check => ({
  name: `clang-tidy, ${name}`,
  command: ['clang-tidy-19', '--quiet', ...files, '--', ...CORE_FLAGS, ...INCLUDES, ...flags],
});

/** Each file is read once, as part of the first backend that has it. Those with vector code of their
 * own also take one file that includes it. */
function backendChecks(): Check[] {
  const backends = [...new Set(['portable', 'avx2', ...backendNames()])];
  const seen = new Set<string>();
  return backends.map((backend) => {
    const { lint } = readBackend(backend);
    const { flags, sources } = backendUnit(backend);
    const files = sources.filter(
      (file) => file.endsWith('.c') && (!seen.has(file) || file.endsWith('scheme/sign/sign.c')),
    );
    for (const file of files) seen.add(file);
    return tidy(backend, files, [...lint, ...flags]);
  });
}

const BARE_METAL =
  /^(examples\/firmware|test\/embedded(?!\/caller)|test\/parity\/probe\/cortex-m4)\//;
/** It includes a header that wasm2c writes during the audit. */
const GENERATED_INCLUDE = 'test/audit/programs/constant_time_wasm.c';

/** Code that only one target can compile, by that target. */
const FOR_ONE_TARGET = {
  'x86_64-w64-mingw32': ['test/c-library/addon_host.c'],
  'aarch64-linux-gnu': ['test/c-library/timing_mode.c', 'native/dispatch/timing_mode.c'],
  'riscv32-unknown-elf': ['test/parity/probe/riscv32_linux.c'],
};

async function otherCChecks(): Promise<Check[]> {
  const files = (await tracked('*.c')).filter(
    (file) => !/^native\/(backends|kernels|scheme)\//.test(file) && file !== GENERATED_INCLUDE,
  );
  const dispatch = dispatchFlag(['avx2', 'sse2', 'portable']);
  // The firmware example includes a key that its own build writes.
  const stubs = await cached('lint stubs', (folder) =>
    writeFile(join(folder, 'public_key.inc'), '0'),
  );
  const board = [
    `-I${stubs}`,
    '--target=thumbv7em-none-eabi',
    '-ffreestanding',
    '-Iexamples/firmware/board',
    '-Itest/parity/probe',
    ...backendUnit('cortex_m4').flags,
  ];
  const targeted = Object.values(FOR_ONE_TARGET).flat();
  return [
    ...Object.entries(FOR_ONE_TARGET).map(([target, own]) =>
      tidy(target, own, [`--target=${target}`]),
    ),
    tidy(
      'the rest',
      files.filter((file) => !BARE_METAL.test(file) && !targeted.includes(file)),
      [dispatch, ...backendUnit('avx2').flags, '-Itest/parity/probe'],
    ),
    tidy(
      'bare metal',
      files.filter((file) => BARE_METAL.test(file)),
      board,
    ),
  ];
}

const tsc = [process.execPath, 'node_modules/typescript/bin/tsc', '--pretty', 'false'];

const checks: Check[] = [
  ...(await otherCChecks()),
  ...backendChecks(),
  {
    name: 'the committed modules',
    command: ['node_modules/.bin/tsx', 'wasm/build.ts', '--check'],
    needs: emcc,
  },
  { name: 'the layers', command: ['node_modules/.bin/tsx', 'tools/layers.ts'] },
  {
    name: 'clang-format',
    command: ['clang-format-19', '--dry-run', '-Werror', ...(await tracked('*.c', '*.h'))],
  },
  {
    name: 'Biome',
    command: ['test/node_modules/.bin/biome', 'ci', '--error-on-warnings', '--colors=off'],
  },
  { name: 'tsc, the package', command: [...tsc, '-p', 'ts', '--noEmit'] },
  {
    name: 'tsc, the tools, benchmark and examples',
    command: [...tsc, '-p', '.'],
    // The benchmark imports test helpers, and those need no types.
    faults: (output) => output.replace(/^test\/.*\n(\s.*\n)*/gm, ''),
  },
  { name: 'shellcheck', command: ['shellcheck', '-x', '.ci/run', ...(await tracked('*.sh'))] },
  {
    name: 'actionlint',
    command: [toolPath('actionlint', 'bin', 'actionlint'), ...(await tracked('.github/workflows'))],
  },
];

async function perform({ name, command, needs = command[0], faults }: Check): Promise<void> {
  if (!which(needs)) {
    console.log(`skipped  ${name}: needs ${needs}`);
    if (process.env.CI === 'true') process.exitCode = 1;
    return;
  }
  const { status, stdout, stderr } = await attempt(command);
  const output = `${stdout}${stderr}`;
  const wrong =
    status === 0 ? '' : output === '' ? `ended with ${status}` : (faults?.(output) ?? output);
  console.log(wrong ? `FAILED   ${name}\n${wrong}` : `ok       ${name}`);
  if (wrong) process.exitCode = 1;
}

const queue = checks.values();
await Promise.all(
  [0, 1].map(async () => {
    for (const check of queue) await perform(check);
  }),
);
