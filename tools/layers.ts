// Fails on an include or an import that points up. With an argument, it reads another checkout.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { root } from './process.ts';

/** Each folder, with those that it uses directly. It may also use whatever they use. */
const LAYERS: Record<string, string[]> = {
  'native/include': [],
  'native/core': ['native/include'],
  'native/kernels': ['native/core'],
  'native/backends': ['native/kernels'],
  'native/scheme/common': ['native/kernels'],
  'native/scheme/verify': ['native/scheme/common'],
  'native/scheme/sign': ['native/scheme/common'],
  'native/scheme/keygen': ['native/scheme/sign'],
  'native/scheme/algorand': ['native/scheme/sign'],
  'native/dispatch': ['native/scheme/algorand', 'native/scheme/verify', 'native/scheme/keygen'],
  'native/engine': ['native/dispatch'],
  'native/selftest': ['native/dispatch'],
  'native/pqclean': ['native/scheme/common'],
  'ts/src/text': ['ts/src/core/base'],
  'ts/src/core/base': [],
  'ts/src/core/engine': ['ts/src/core/base'],
  'ts/src/core/scheme': ['ts/src/core/engine'],
};

const reach = (layer: string): string[] => [layer, ...LAYERS[layer].flatMap(reach)];
const layerOf = (path: string): string | undefined =>
  Object.keys(LAYERS).find((layer) => path.startsWith(`${layer}/`));

function targetsOf(file: string, text: string): string[] {
  const beside = (path: string): string => posix.join(dirname(file), path);
  if (file.endsWith('.ts'))
    return [...text.matchAll(/(?:from|import) ?\(?'(\.[^']+)'/g)].map(([, path]) => beside(path));
  return [
    ...text.matchAll(
      /^\s*#\s*include\s*(?:"(.+?)"|<((?:core|kernels|backends|scheme|dispatch|engine|pqclean|selftest)\/.+?)>)/gm,
    ),
  ]
    .map(([, quoted, angled]) => quoted ?? angled)
    .filter((path) => path.includes('/'))
    .map((path) => (path.startsWith('.') ? beside(path) : posix.join('native', path)));
}

const checkout = process.argv[2] ?? root;
for (const layer of Object.keys(LAYERS)) {
  for (const name of readdirSync(join(checkout, layer), { recursive: true, encoding: 'utf8' })) {
    if (!/\.(c|h|S|inc|ts)$/.test(name)) continue;
    const file = posix.join(layer, name);
    for (const target of targetsOf(file, readFileSync(join(checkout, file), 'utf8'))) {
      if (reach(layer).includes(layerOf(target) ?? '')) continue;
      console.error(`${file} must not use ${target}`);
      process.exitCode = 1;
    }
  }
}
