import { nodeModule } from './addon.js';

/** Where the package is installed. Every built file that asks lies two folders below its root. */
export function packageFolder(): string {
  const url = nodeModule<typeof import('node:url')>('node:url');
  if (!url) throw new Error('it needs Node, Bun or Deno');
  // Our CommonJS build has a path in place of the URL, and a bundler's has nothing.
  const here: string | undefined = import.meta.url;
  if (!here) throw new Error('a bundle cannot find its addon: set FALCON_SIMD_ADDON to the file');
  return (here.startsWith('file:') ? url.fileURLToPath(here) : here).replace(
    /([\\/][^\\/]+){3}$/,
    '',
  );
}

/** It is absolute, since the loader would search the system's folders for a bare name. */
export const addonPath = (): string =>
  (nodeModule('node:path') as typeof import('node:path')).resolve(
    process.env.FALCON_SIMD_ADDON ||
      `${packageFolder()}/build/falcon-simd-${PACKAGE_VERSION}-${process.platform}-${process.arch}.node`,
  );
