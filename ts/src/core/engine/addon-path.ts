import { nodeModule } from './addon.js';

/** Where the package is installed. Every built file that asks lies two folders below its root. */
export function packageFolder(): string {
  const url = nodeModule<typeof import('node:url')>('node:url');
  if (!url) throw new Error('it needs Node, Bun or Deno');
  // The CommonJS build has a path in place of the URL.
  const file = import.meta.url.startsWith('file:')
    ? url.fileURLToPath(import.meta.url)
    : import.meta.url;
  return file.replace(/([\\/][^\\/]+){3}$/, '');
}

export const addonPath = (): string =>
  process.env.FALCON_SIMD_ADDON ||
  `${packageFolder()}/build/falcon-simd-${PACKAGE_VERSION}-${process.platform}-${process.arch}.node`;
