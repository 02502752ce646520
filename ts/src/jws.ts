export { FalconError } from './core/base/errors.js';
export {
  type Header,
  MAX_TOKEN_SIZE,
  type SigningKey,
  type SignJwsOptions,
  signJws,
  type VerifyingKey,
  verifyJws,
} from './jws/compact.js';
export {
  type Claims,
  type SignJwtOptions,
  signJwt,
  type VerifyJwtOptions,
  verifyJwt,
} from './jws/jwt.js';
export { createKeySet, type KeySet, type PublicKeyLike } from './jws/key-set.js';
