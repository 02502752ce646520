/** Bytes that own their buffer, as every output does. */
export type Bytes = ReturnType<typeof Uint8Array.of>;

const typedArray: object = /* @__PURE__ */ Object.getPrototypeOf(Uint8Array.prototype);

/** The built-in getters read internal slots, so they work across realms and cannot be fooled. */
const intrinsic = <T>(name: PropertyKey): (() => T) =>
  Object.getOwnPropertyDescriptor(typedArray, name)?.get as () => T;
const tagOf = /* @__PURE__ */ intrinsic<string | undefined>(Symbol.toStringTag);
const bufferOf = /* @__PURE__ */ intrinsic<ArrayBuffer>('buffer');
const offsetOf = /* @__PURE__ */ intrinsic<number>('byteOffset');
const lengthOf = /* @__PURE__ */ intrinsic<number>('length');

export const isBytes = (value: unknown): value is Uint8Array => tagOf.call(value) === 'Uint8Array';

/** 0 for anything but bytes. */
export const sizeOfBytes = (value: unknown): number => (isBytes(value) ? lengthOf.call(value) : 0);

export const typeName = (value: unknown): string =>
  Object.prototype.toString.call(value).slice(8, -1);

/**
 * A plain view of the caller's bytes, with a fixed length and no overridden member. The caller's
 * own code could still shrink or detach the buffer, so take the view after any such code has run.
 */
export function bytesOf(value: unknown, name: string): Uint8Array {
  if (!isBytes(value)) throw new TypeError(`${name} must be a Uint8Array, not ${typeName(value)}`);
  const length = lengthOf.call(value);
  try {
    // A detached array looks empty, and only its methods tell.
    if (length === 0) Uint8Array.prototype.keys.call(value);
  } catch {
    throw new TypeError(`${name} is detached from its buffer`);
  }
  return new Uint8Array(bufferOf.call(value), offsetOf.call(value), length);
}

/** Refuses unknown names, so that a misspelt or unsupported option is never ignored. */
export function checkOptions(options: object, known: readonly string[]): void {
  if (typeName(options) !== 'Object')
    throw new TypeError(`options must be an object, not ${typeName(options)}`);
  for (const [name, value] of Object.entries(options)) {
    if (value !== undefined && !known.includes(name)) {
      throw new TypeError(
        `unsupported option ${JSON.stringify(name.slice(0, 40))}; this call takes: ${known.join(', ') || 'none'}`,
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
