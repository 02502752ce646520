/**
 * Bytes as printable ASCII: one character for a byte below 87, else `#` or `$` and one more.
 * Unlike base64 this keeps byte boundaries, so it gzips almost as well as the module itself.
 */
export const embed = (bytes: Uint8Array): string =>
  Array.from(
    bytes,
    (byte) => ['', '#', '$'][Math.floor(byte / 87)] + String.fromCharCode(40 + (byte % 87)),
  ).join('');
