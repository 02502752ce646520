import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { addonPath, packageFolder } from '../../core/engine/addon-path.js';
import { nameOf } from '../names.js';
import type { Report } from '../outcome.js';

function cmake(...args: string[]): void {
  const { error, status, stdout, stderr } = spawnSync('cmake', args, { encoding: 'utf8' });
  if (error)
    throw new Error('cannot run cmake: install CMake 3.19 or later, make, and gcc or clang');
  if (status === 0) return;
  process.stderr.write(stdout + stderr);
  throw new Error('the addon did not build');
}

/** Compiles the C sources that the package ships. Nothing is downloaded. */
export function buildNative(): Report {
  const scratch = mkdtempSync(join(tmpdir(), 'falcon-simd-'));
  const path = addonPath();
  try {
    cmake(
      '-S',
      join(packageFolder(), 'native', 'engine'),
      '-B',
      scratch,
      '-DCMAKE_BUILD_TYPE=Release',
    );
    cmake('--build', scratch, '--parallel', String(availableParallelism()));
    mkdirSync(dirname(path), { recursive: true });
    // Writing over the file would crash any process that has it loaded.
    copyFileSync(join(scratch, 'addon.node'), `${path}.${process.pid}`);
    renameSync(`${path}.${process.pid}`, path);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
  return { lines: [`Built the native engine in ${nameOf(path)}`], json: { addon: path } };
}
