// An earlier commit of this project, built beside the present one.
import { symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { cached } from '../tools/compile.ts';
import { root, run } from '../tools/process.ts';

/** The first release. */
export const BASELINE = 'b60226b';

/** Gives its folder, which has a dist/. */
export async function buildCommit(name: string): Promise<string> {
  const commit = (await run(['git', 'rev-parse', '--verify', `${name}^{commit}`]))
    .toString()
    .trim();
  return cached(['commit', commit], async (cwd) => {
    await run(['tar', '-x'], { cwd, input: await run(['git', 'archive', commit]) });
    for (const packages of ['node_modules', 'test/node_modules'])
      await symlink(join(root, packages), join(cwd, packages));
    await run(['npm', 'run', 'prepare'], { cwd });
  });
}
