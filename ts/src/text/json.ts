export type JsonObject = Record<string, unknown>;

export const MAX_JSON_DEPTH = 32;

export const isJsonObject = (value: unknown): value is JsonObject =>
  Object.prototype.toString.call(value) === '[object Object]';

function nestsTooDeeply(text: string): boolean {
  let depth = 0;
  let inString = false;
  for (let i = 0; i < text.length && depth <= MAX_JSON_DEPTH; i++) {
    const c = text[i];
    if (c === '"') inString = !inString;
    else if (inString) i += c === '\\' ? 1 : 0;
    else if (c === '{' || c === '[') depth++;
    else if (c === '}' || c === ']') depth--;
  }
  return depth > MAX_JSON_DEPTH;
}

/** The object, or what is wrong with the text. The parser's own message could quote a secret. */
export function parseJsonObject(text: string): JsonObject | string {
  if (nestsTooDeeply(text)) return `nests deeper than the limit of ${MAX_JSON_DEPTH} levels`;
  try {
    const value: unknown = JSON.parse(text);
    return isJsonObject(value) ? value : 'is not a JSON object';
  } catch {
    return 'is not valid JSON';
  }
}

/**
 * JSON.stringify, which gives up as soon as the text must pass `most` characters or nest too deeply.
 * `refuse` makes the error from the reason. `onDropped` gets each member of the outermost object that has
 * a value, but that JSON leaves out.
 */
export function stringifyWithin(
  value: unknown,
  most: number,
  refuse: (why: string) => Error,
  onDropped?: (name: string) => void,
): string | undefined {
  const depths = new Map<unknown, number>();
  let least = 0;
  return JSON.stringify(value, function (this: unknown, name: string, member: unknown) {
    const depth = depths.get(this) ?? 0;
    // `member` is what toJSON gave. The descriptor has the value itself, and runs no getter again.
    const isDropped =
      member === undefined
        ? Object.getOwnPropertyDescriptor(this, name)?.value !== undefined
        : ['function', 'symbol'].includes(typeof member);
    if (depth === 1 && isDropped) onDropped?.(name);
    if (member !== undefined && !Array.isArray(this)) least += name.length;
    if (typeof member === 'string' || Array.isArray(member) || ArrayBuffer.isView(member))
      least += (member as string).length ?? 0;
    if (least > most) throw refuse(`would pass the limit of ${most} characters`);
    if (typeof member !== 'object' || member === null) return member;
    if (depth === MAX_JSON_DEPTH)
      throw refuse(`would nest deeper than the limit of ${MAX_JSON_DEPTH} levels`);
    depths.set(member, depth + 1);
    return member;
  });
}
