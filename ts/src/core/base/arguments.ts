/** Bytes that own their buffer, as every output does. */
export type Bytes = ReturnType<typeof Uint8Array.of>;

const typedArray: object = /* @__PURE__ */ Object.getPrototypeOf(Uint8Array.prototype);

/** The built-in getter reads an internal slot, so it works across realms and cannot be fooled. */
export const isBytes = (value: unknown): value is Uint8Array =>
  Reflect.get(typedArray, Symbol.toStringTag, value) === 'Uint8Array';

export const typeName = (value: unknown): string =>
  Object.prototype.toString.call(value).slice(8, -1);

export function checkBytes(value: unknown, name: string): asserts value is Uint8Array {
  if (!isBytes(value)) throw new TypeError(`${name} must be a Uint8Array, not ${typeName(value)}`);
  try {
    // A detached array looks empty, and only its methods tell.
    if (value.length === 0) value.keys();
  } catch {
    throw new TypeError(`${name} is detached from its buffer`);
  }
}

/** Refuses unknown names, so that a misspelt or unsupported option is never ignored. */
export function checkOptions(options: object, known: readonly string[]): void {
  if (typeName(options) !== 'Object')
    throw new TypeError(`options must be an object, not ${typeName(options)}`);
  for (const [name, value] of Object.entries(options)) {
    if (value !== undefined && !known.includes(name)) {
      throw new TypeError(
        `unsupported option ${JSON.stringify(name)}; this call takes: ${known.join(', ') || 'none'}`,
      );
    }
  }
}

export function concatBytes(...parts: ArrayLike<number>[]): Bytes {
  const joined = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    joined.set(part, at);
    at += part.length;
  }
  return joined;
}

export const equalBytes = (a: Uint8Array, b: Uint8Array): boolean =>
  a.length === b.length && a.reduce((difference, byte, i) => difference | (byte ^ b[i]), 0) === 0;
