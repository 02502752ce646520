// Each site is a claim that a value may be seen, and every constant-time audit takes it on trust.
// To accept a change, run this file with --update and read `git diff test/audit/declassify.txt`.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { NATIVE } from '../../tools/sources.ts';
import { variantOfNative } from '../../tools/variant.ts';

const DEFINITION = /^INLINE \w+ declassify(_bytes)?\(/gm;
const COMMENT_OR_STRING = /\/\*.*?\*\/|\/\/[^\n]*|("(?:\\.|[^"\\\n])*")/gs;

/** The last argument of the call whose name ends where `text` starts. */
function reasonOf(text) {
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(/"(?:\\.|[^"\\])*"|\S/g)) {
    depth += Number(token === '(') - Number(token === ')');
    if (depth === 0) return text.slice(0, index).match(/,\s*("[^"]+")\s*$/)?.[1];
  }
}

function sitesIn(native, file) {
  const code = readFileSync(join(native, file), 'utf8')
    .replace(COMMENT_OR_STRING, '$1')
    .replace(DEFINITION, '');
  return [...code.matchAll(/\bdeclassify(_bytes)?\b/g)].map(({ 0: name, index }) => {
    const reason = reasonOf(code.slice(index + name.length));
    if (!reason) throw new Error(`${file} uses ${name} without a literal reason`);
    return `${file} ${name} ${reason}`;
  });
}

function listing(native) {
  const sites = readdirSync(native, { recursive: true, encoding: 'utf8' })
    .filter((file) => /\.(c|h|S|inc)$/.test(file))
    .flatMap((file) => sitesIn(native, file))
    .sort();
  const count = (site) => sites.filter((other) => other === site).length;
  return [...new Set(sites)].map((site) => `${count(site)} ${site}\n`).join('');
}

const withFile = async (text) => listing(await variantOfNative({ 'core/planted.h': text }));

test('the declassify sites are the pinned ones', async () => {
  await expect(listing(NATIVE)).toMatchFileSnapshot('declassify.txt');
});

test('catches new sites, and counts them', async () => {
  const planted = await withFile(`/* declassify(x, "no") */
    declassify(f(a, ")"),\n "twice"); declassify (b, "twice"); declassify_bytes(c, 1, "once");`);
  const known = listing(NATIVE).split('\n');
  expect(planted.split('\n').filter((line) => !known.includes(line))).toEqual([
    '2 core/planted.h declassify "twice"',
    '1 core/planted.h declassify_bytes "once"',
  ]);
});

test.for(['declassify(x, reason);', '#define reveal declassify\nf(x, "an alias");'])(
  'refuses a site that hides its reason: %j',
  async (text) => {
    await expect(withFile(text)).rejects.toThrow('without a literal reason');
  },
);
