// The C library as one source and one header. The source holds every backend that is written in C,
// and the preprocessor keeps the best one that the compiler's target allows.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { definedNames, macroNames, replaceWords, withoutComments } from './c-text.ts';
import { root } from './process.ts';
import { NATIVE, readBackend, readSources, whole } from './sources.ts';

const X86_AVX2 = [
  'defined(__x86_64__) && defined(__AVX2__)',
  // gcc for Windows spills wide vectors to a stack that it does not align for them.
  '(defined(__clang__) || !(defined(_WIN32) || defined(__CYGWIN__)))',
].join(' && ');
const AARCH64 = 'defined(__aarch64__) && defined(__ARM_NEON) && !defined(__ARM_BIG_ENDIAN)';
const RV64 = '__riscv_xlen == 64 && __riscv_flen >= 64 && defined(__riscv_mul)';

/** Best first. Without hardware doubles, a compiler's own routines would branch on secrets. */
const CHOICES: Record<string, string> = {
  avx512: `${X86_AVX2} && defined(__AVX512F__)`,
  avx2: X86_AVX2,
  sse2: 'defined(__x86_64__) && defined(__SSE2_MATH__)',
  neon_sha3: `${AARCH64} && defined(__ARM_FEATURE_SHA3)`,
  neon: AARCH64,
  rvv: `${RV64} && defined(__riscv_v) && defined(__clang__) && __riscv_v_intrinsic >= 12000`,
  rv64: RV64,
  simd128: 'defined(__wasm_simd128__)',
  portable:
    'defined(__SSE2_MATH__) || (__ARM_FP & 8) || __riscv_flen >= 64 || defined(__wasm__) || ' +
    '(defined(__powerpc64__) && !defined(_SOFT_FLOAT))',
  integer: '1',
};

/** These make other code for each file that includes them. */
const TEMPLATES = ['kernels/keccak_rounds.h', 'scheme/sign/ffsampling.h'];
/** The public headers are a file of their own, and one backend needs no test of the processor. */
const LEFT_OUT = ['falcon_simd.h', 'falcon_simd_pqclean.h', 'dispatch/features.h'];

const PQCLEAN_SOURCES = ['pqclean/randomness.c', 'pqclean/crypto_sign.c'];

const read = (path: string): string => readFileSync(path, 'utf8').replaceAll('\r', '');

/** A stretch of a file between two includes. It is `own` if it serves one source file alone. */
interface Piece {
  text: string;
  own: boolean;
}

/** A source file with its includes in their places, less the shared ones that are in `seen`. */
function piecesOf(source: string, headers: Map<string, string>, seen: Set<string>): Piece[] {
  const partsOf = (file: string): string[] =>
    withoutComments(read(join(NATIVE, file)))
      .replace(/^#pragma once$/m, '')
      .split(/^#include ("[^"]+"|FSIMD_KERNEL_\w+) *$/m);
  const fileOf = (name: string): string[] =>
    [headers.get(name) ?? name.slice(1, -1)].filter((file) => !LEFT_OUT.includes(file));
  const isOwn = (file: string): boolean =>
    file === source ||
    TEMPLATES.includes(file) ||
    partsOf(file).some((part, i) => i % 2 === 1 && fileOf(part).some(isOwn));
  const seenHere = new Set<string>();
  const expand = (file: string): Piece[] => {
    if (seen.has(file) || seenHere.has(file)) return [];
    const own = isOwn(file);
    (own ? seenHere : seen).add(file);
    return partsOf(file).flatMap((part, i) => {
      if (i % 2 === 1) return fileOf(part).flatMap(expand);
      const text = part.replace(/\s*\n\s*\n/g, '\n\n').trim();
      return text ? [{ own, text: `/* ${file} */\n${text}\n` }] : [];
    });
  };
  return expand(source);
}

/** Each source file of a backend, in pieces. */
function unitsOf(backend: string): Map<string, Piece[]> {
  const { kernels } = readBackend(backend);
  const headers = new Map(
    Object.entries(kernels).flatMap(([kernel, files]) =>
      files
        .filter((file) => file.endsWith('.h'))
        .map((file) => [`FSIMD_KERNEL_${kernel.toUpperCase()}`, file] as const),
    ),
  );
  const { once, eachBackend } = readSources();
  const own = Object.values(kernels).flatMap((files) => files.filter((f) => f.endsWith('.c')));
  const seen = new Set<string>();
  const settings = [
    `#define FSIMD_BACKEND ${backend}`,
    `#define FSIMD_EACH_BACKEND(X, name) X(${backend}, name)`,
    ...[...headers].map(([macro, file]) => `#define ${macro} "${file}"`),
  ];
  return new Map([
    ['settings', [{ own: false, text: `${settings.join('\n')}\n` }]],
    ...[...whole(once), ...whole(eachBackend), ...own, ...PQCLEAN_SOURCES].map(
      (file): [string, Piece[]] => [file, piecesOf(file, headers, seen)],
    ),
  ]);
}

const textOf = (pieces: Piece[], own: boolean): string =>
  pieces.flatMap((piece) => (piece.own === own ? piece.text : [])).join('');

/** The names that two source files of one backend define, or one and a shared header. */
function clashesIn(units: Map<string, Piece[]>): string[] {
  const all = [...units.values()];
  const names = [...all.map((pieces) => textOf(pieces, true)), textOf(all.flat(), false)].flatMap(
    definedNames,
  );
  return names.filter((name, i) => names.indexOf(name) !== i);
}

/** Keeps a source file's names to itself, as compiling it alone would. */
function isolate(file: string, pieces: Piece[], clashes: Set<string>): string[] {
  const own = textOf(pieces, true);
  const renamed = new Set(definedNames(own).filter((name) => clashes.has(name)));
  const suffix = file.slice(0, -2).split('/').slice(-2).join('_');
  const rename = (text: string): string =>
    replaceWords(text, (word) => (renamed.has(word) ? `${word}_in_${suffix}` : word));
  const optional = (text: string): string =>
    PQCLEAN_SOURCES.includes(file) ? `#ifdef FSIMD_PQCLEAN\n${text}#endif\n` : text;
  return [
    ...pieces.map(({ text, own }) => (own ? optional(rename(text)) : text)),
    ...macroNames(own).map((name) => rename(`#undef ${name}\n`)),
  ];
}

/** A text, and a bit for each backend that has it. */
type Shared = [text: string, backends: number];

/** Adds a backend's texts in their order, sharing as many bytes as that allows. */
function weave(woven: Shared[], texts: string[], bit: number): Shared[] {
  const saved = Array.from({ length: woven.length + 1 }, () => new Uint32Array(texts.length + 1));
  for (let i = woven.length - 1; i >= 0; i--)
    for (let j = texts.length - 1; j >= 0; j--)
      saved[i][j] =
        woven[i][0] === texts[j]
          ? saved[i + 1][j + 1] + texts[j].length
          : Math.max(saved[i + 1][j], saved[i][j + 1]);
  const result: Shared[] = [];
  for (let i = 0, j = 0; i < woven.length || j < texts.length; ) {
    if (woven[i]?.[0] === texts[j]) result.push([texts[j++], woven[i++][1] | bit]);
    else if (j === texts.length || saved[i + 1]?.[j] === saved[i][j]) result.push(woven[i++]);
    else result.push([texts[j++], bit]);
  }
  return result;
}

const NUMBER_TYPES = 'float double int16_t uint16_t int32_t uint32_t int64_t uint64_t'.split(' ');

const ALIASING = `/* Workspaces hold one type after another. gcc is told so by a pragma, which clang lacks. */
#ifdef __clang__
#define MAY_ALIAS __attribute__((may_alias))
#else
#define MAY_ALIAS
#endif
${NUMBER_TYPES.map((type) => `typedef ${type} MAY_ALIAS any_${type};\n`).join('')}`;

const mayAlias = (text: string): string =>
  replaceWords(text, (word) => (NUMBER_TYPES.includes(word) ? `any_${word}` : word)).replace(
    /\bstruct \{/g,
    'struct MAY_ALIAS {',
  );

function source(): string {
  const names = Object.keys(CHOICES);
  const backends = names.map(unitsOf);
  const clashes = new Set(backends.flatMap(clashesIn));
  const woven = backends
    .map((units) => [...units].flatMap(([file, pieces]) => isolate(file, pieces, clashes)))
    .reduce<Shared[]>((woven, texts, i) => weave(woven, texts, 1 << i), []);
  const macro = (name: string): string => `FSIMD_USE_${name.toUpperCase()}`;
  const condition = (bits: number): string =>
    names.flatMap((name, i) => (bits & (1 << i) ? `defined(${macro(name)})` : [])).join(' || ');
  const everyBackend = 2 ** names.length - 1;
  const body = woven.map(([text, bits], i) =>
    bits === everyBackend
      ? text
      : (woven[i - 1]?.[1] === bits ? '' : `#if ${condition(bits)}\n`) +
        text +
        (woven[i + 1]?.[1] === bits ? '' : '#endif\n'),
  );
  const choice = names.map((name) => `#elif ${CHOICES[name]}\n#define ${macro(name)}\n`);
  return [
    '#include "falcon_simd.h"\n',
    `#if ${condition(everyBackend)}\n/* The user has chosen. */\n${choice.join('')}#endif\n`,
    '/* The headers serve many backends. */\n#pragma GCC diagnostic ignored "-Wunused-function"\n',
    ALIASING,
    ...body.map(mayAlias),
  ].join('\n');
}

/** The two files, by name. */
export function singleFile(): Record<string, string> {
  const { version } = JSON.parse(read(join(root, 'package.json')));
  const notice = `/* falcon-simd ${version}, generated from native/, which has the comments.\n\n${read(join(root, 'LICENSE'))}*/\n`;
  const header = (name: string): string => read(join(NATIVE, 'include', name));
  return {
    'falcon_simd.c': notice + source(),
    'falcon_simd.h': `${notice}${header('falcon_simd.h')}\n#ifdef FSIMD_PQCLEAN\n${header('falcon_simd_pqclean.h')}#endif\n`,
  };
}
