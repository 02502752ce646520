// As much of C's syntax as tools/single-file.ts needs. The compilers check what comes of it.

const STRING = /"(?:\\.|[^"\\\n])*"/.source;
const COMMENT = /\/\*[\s\S]*?\*\/|\/\/.*/.source;

export const withoutComments = (text: string): string =>
  text.replace(new RegExp(`(${STRING})|${COMMENT}`, 'g'), (_, string) => string ?? '');

/** Replaces each identifier, but not in a string, a comment, a pragma or a header's name. */
export const replaceWords = (text: string, replace: (word: string) => string): string =>
  text.replace(
    new RegExp(`${STRING}|${COMMENT}|^#(?:include|pragma).*|(\\w+)`, 'gm'),
    (match, word) => (word ? replace(word) : match),
  );

export const macroNames = (text: string): string[] => [
  ...new Set([...text.matchAll(/^#define (\w+)/gm)].map(([, name]) => name)),
];

function collapse(text: string, innermost: RegExp, mark: string): string {
  const shorter = text.replace(innermost, mark);
  return shorter === text ? text : collapse(shorter, innermost, mark);
}

/** Macros, enumerators, types, and static functions and objects. Each is listed once. */
export function definedNames(text: string): string[] {
  const code = withoutComments(text)
    .replace(/^#(?:.*\\\n)*.*/gm, '')
    .replace(new RegExp(STRING, 'g'), '');
  // Parentheses become %, and braces @, so that only the commas and semicolons of file scope stay.
  const flat = collapse(collapse(code, /\([^()]*\)/g, '%'), /\[[^[\]]*\]/g, '').replace(
    /(?:__attribute__|_Alignas)%/g,
    '',
  );
  const enumerations = [...flat.matchAll(/^(?:typedef )?enum \{([^}]*)/gm)].map(([, list]) => list);
  const declarations = collapse(flat, /\{[^{}]*\}/g, '@')
    .split(/;|(?<=%)\s*@/)
    .filter((statement) => /\b(?:static|INLINE|typedef)\b/.test(statement));
  const names = [...enumerations, ...declarations]
    .flatMap((list) => list.split(','))
    .flatMap((declarator) => declarator.match(/(\w+)\s*(?:%|=|$)/)?.[1] ?? []);
  return [...new Set([...macroNames(text), ...names])];
}
