// The public surface as a list of declarations, free of comments and layout.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { root } from '../../tools/process.ts';

const read = (path) => readFileSync(join(root, path), 'utf8');
const withoutComments = (text) => text.replace(/\/\*[\s\S]*?\*\/|^\/\/.*/gm, '');
const squeezed = (text) => text.replace(/\s+/g, ' ').trim();

/** Each export of an entry point, and each line of the types that those name, wherever they lie. */
export async function typeScriptSurface() {
  const lines = [];
  for (const [entry, { types }] of Object.entries(JSON.parse(read('package.json')).exports)) {
    if (!types) continue;
    const specifier = `falcon-simd${entry.slice(1)}`;
    lines.push(
      ...Object.keys(await import(/* @vite-ignore */ specifier)).map(
        (name) => `${specifier} has ${name}`,
      ),
    );
    lines.push(
      ...[...publicDeclarations(join(root, types.import))].map((line) =>
        line.replace(/^entry/, specifier),
      ),
    );
  }
  return [...new Set(lines)].sort();
}

function declarationsIn(entry) {
  const byName = new Map();
  const files = new Set([entry]);
  for (const file of files) {
    const text = withoutComments(readFileSync(file, 'utf8'));
    for (const [, path] of text.matchAll(/from '(\.[^']+)\.js'/g))
      files.add(join(dirname(file), `${path}.d.ts`));
    for (const [block, name] of text.matchAll(
      /^(?:export )?(?:declare )?(?:const|function|class|interface|type) (\w+).*(?:\n[ }].*)*/gm,
    )) {
      if (!byName.has(name) || byName.get(name).file === file)
        byName.set(name, { file, text: `${byName.get(name)?.text ?? ''}${block}\n` });
    }
  }
  return byName;
}

function* publicDeclarations(entry) {
  const declarations = declarationsIn(entry);
  const text = withoutComments(readFileSync(entry, 'utf8'));
  const listed = [...text.matchAll(/^export (?:type )?\{(.*)\}/gm)].flatMap(
    ([, names]) => names.match(/\w+(?= *(,|$))/g) ?? [],
  );
  const names = new Set([
    ...listed,
    ...[...text.matchAll(/^export (?:declare )?\w+ (\w+)/gm)].map(([, name]) => name),
  ]);
  for (const name of names) yield `entry names ${name}`;
  for (const name of names) {
    const found = declarations.get(name);
    if (!found) continue;
    // A line for each member and each choice of a union, so that adding one removes nothing.
    for (const part of found.text.split(/\n| \| (?=')/).map(squeezed)) {
      if (/\w/.test(part)) yield `${name}: ${part.replace(/^(export )?(declare )?|;$/g, '')}`;
    }
    for (const word of found.text.match(/\b[A-Z]\w+/g) ?? []) names.add(word);
  }
}

export const headerSurface = (edit = (text) => text) =>
  [
    ...new Set(
      withoutComments(edit(read('native/include/falcon_simd.h')))
        .replaceAll('\\\n', '')
        .split(/(?<=^#.*)\n|;|,\s*\n(?= +FSIMD_\w+ =)|(?<== \d+)\s*(?=\} fsimd)/m)
        .map(squeezed),
    ),
  ].filter(Boolean);

export const commandSurface = (help) =>
  [...new Set(help.match(/--[a-z-]+|falcon-simd [a-z-]+/g))].sort();
