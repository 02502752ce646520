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
