/** Source code, for ts/src/engines, whose default export gives the module's bytes.
 * ts/src/engines/embedding.ts defines the text. */
export function embed(bytes: Buffer): string {
  const counts = new Uint32Array(256);
  for (const byte of bytes) counts[byte]++;
  const ascending = (a: number, b: number): number => a - b;
  const common = [...counts.keys()]
    .sort((a, b) => counts[b] - counts[a] || a - b)
    .slice(0, 88)
    .sort(ascending);
  const inFull = (byte: number): number[] => [88 + Math.floor(byte / 88), byte % 88];
  const digits = [
    ...common.flatMap(inFull),
    ...[...bytes].flatMap((byte) =>
      common.includes(byte) ? [common.indexOf(byte)] : inFull(byte),
    ),
  ];
  const text = Buffer.from(digits.map((digit) => digit + 35)).toString('latin1');
  return `import { unpack } from './embedding.js';
    const text = ${JSON.stringify(text)};
    export default () => unpack(text, ${bytes.length});`;
}
