/**
 * Bytes as printable ASCII: one character for a byte below 87, else `#` or `$` and one more.
 * Unlike base64, this keeps byte boundaries, so it gzips nearly as well as the module.
 */
const compact = (bytes: Buffer): string =>
  Array.from(
    bytes,
    (byte) => ['', '#', '$'][Math.floor(byte / 87)] + String.fromCharCode(40 + (byte % 87)),
  ).join('');

/** Size matters most for the verify-only modules, and start-up time for the rest. */
const COMPACT_LIMIT = 20_000;

/** Source code, for ts/src/engines, whose default export gives the module's bytes. */
export function embed(bytes: Buffer): string {
  const [decoder, text] =
    bytes.length < COMPACT_LIMIT
      ? ['decodeCompact', compact(bytes)]
      : ['decodeBase64', bytes.toString('base64')];
  return `import { ${decoder} } from './embedding.js';
    const text = ${JSON.stringify(text)};
    export default () => ${decoder}(text);`;
}
