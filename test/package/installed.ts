// A project outside the checkout, with the package installed from its tarball.
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { root, run } from '../../tools/process.ts';

export function emptyProject() {
  const cwd = mkdtempSync(join(tmpdir(), 'falcon-simd-'));
  afterAll(() => rmSync(cwd, { recursive: true }));
  writeFileSync(join(cwd, 'package.json'), '{ "private": true, "type": "module" }');
  return cwd;
}

export const npmInstall = (cwd, source, env = {}) =>
  run(['npm', 'install', '--no-audit', '--no-fund', source], { cwd, env });

export async function installedProject() {
  const cwd = emptyProject();
  // npm would run `prepare`, and rebuild dist/ under the other tests. A copy without it is packed.
  const copy = join(cwd, 'checkout');
  const { scripts: _, ...manifest } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  for (const name of [
    'CMakeLists.txt',
    'dist',
    'docs',
    'examples/adapters',
    'native',
    'wasm',
    'README.md',
    'SECURITY.md',
    'LICENSE',
    '.gitignore',
  ])
    cpSync(join(root, name), join(copy, name), { recursive: true });
  writeFileSync(join(copy, 'package.json'), JSON.stringify(manifest));
  const tarball = join(
    cwd,
    (await run(['npm', 'pack', '--silent', copy], { cwd })).toString().trim(),
  );
  rmSync(copy, { recursive: true });
  await npmInstall(cwd, tarball);
  cpSync(join(root, 'test', 'package', 'app'), cwd, { recursive: true });
  return { cwd, tarball };
}

/** Makes the tests' own packages visible in a project. */
export function lendPackages(cwd, ...names) {
  for (const name of names)
    symlinkSync(join(root, 'test', 'node_modules', name), join(cwd, 'node_modules', name));
}

export const testTool = (name) => join(root, 'test', 'node_modules', '.bin', name);
