// Builds key files by hand, apart from the package's own writer.
import { concat } from './bytes.ts';

export function der(tag, ...parts) {
  const content = concat(...parts);
  const { length } = content;
  return concat(
    [tag],
    length < 128 ? [length] : length < 256 ? [0x81, length] : [0x82, length >> 8, length & 255],
    content,
  );
}
export const sequence = (...parts) => der(0x30, ...parts);
export const octets = (...parts) => der(4, ...parts);
export const integer = (value) => der(2, [value]);
export const bits = (bytes) => der(3, [0], bytes);
export const algorithm = (arc, ...parameters) =>
  sequence(der(6, [0x2b, 0xce, 0x0f, 3, arc]), ...parameters);

export const spki = (arc, key) => sequence(algorithm(arc), bits(key));
export const pkcs8 = (arc, content, ...more) =>
  sequence(integer(more.length), algorithm(arc), octets(content), ...more);

export function certificate(key, versioned = true) {
  const fields = [integer(7), algorithm(11), sequence(), sequence(), sequence(), key];
  return sequence(
    sequence(...(versioned ? [der(0xa0, integer(2))] : []), ...fields),
    algorithm(11),
    bits([1, 2, 3]),
  );
}

export const pem = (label, bytes) =>
  `-----BEGIN ${label}-----\n${Buffer.from(bytes)
    .toString('base64')
    .replace(/.{1,64}/g, '$&\n')}-----END ${label}-----\n`;

/** The eight private-key layouts, by their letters in docs/keys.md. */
export function layouts(arc, { publicKey, secretKey }) {
  const n = 1 << publicKey[0];
  const small = (secretKey.length - 1 - n) / 2;
  const parts = [
    secretKey.subarray(1, 1 + small),
    secretKey.subarray(1 + small, -n),
    secretKey.subarray(-n),
  ].map((part) => octets(part));
  const h = publicKey.subarray(1);
  return {
    A: pkcs8(arc, sequence(integer(0), ...parts, sequence(octets(h)))),
    B: pkcs8(arc, octets(secretKey, publicKey)),
    C: pkcs8(arc, octets(secretKey)),
    D: pkcs8(arc, concat(secretKey, publicKey)),
    E: pkcs8(arc, secretKey),
    F: pkcs8(arc, sequence(integer(1), ...parts), der(0x81, [0], h)),
    G: pkcs8(arc, octets(sequence(integer(1), ...parts))),
    H: pkcs8(arc, sequence(integer(1), octets(secretKey), der(0xa1, bits(publicKey)))),
  };
}
