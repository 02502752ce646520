/** Hex keeps byte boundaries, so it gzips better than base64. But it is half as long again, and for
 * a full module that makes webpack warn and slows the start. */
const HEX_LIMIT = 20_000;

/** Source code, for ts/src/engines, whose default export gives the module's bytes. */
export function embed(bytes: Buffer): string {
  const [decoder, text] =
    bytes.length < HEX_LIMIT
      ? ['decodeHex', bytes.toString('hex')]
      : ['decodeBase64', bytes.toString('base64').replaceAll('=', '')];
  return `import { ${decoder} } from './embedding.js';
    const text = ${JSON.stringify(text)};
    export default () => ${decoder}(text);`;
}
