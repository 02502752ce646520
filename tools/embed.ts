/** Source code, for ts/src/engines, whose default export gives the module's bytes.
 * ts/src/engines/embedding.ts defines the text. */
export function embed(bytes: Buffer): string {
  const digits = [...bytes].flatMap((byte) =>
    byte < 88 ? [byte] : [87 + Math.floor(byte / 88), byte % 88],
  );
  const text = Buffer.from(digits.map((digit) => digit + 35)).toString('latin1');
  return `import { unpack } from './embedding.js';
    const text = ${JSON.stringify(text)};
    export default () => unpack(text, ${bytes.length});`;
}
