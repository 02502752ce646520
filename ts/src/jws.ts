export { FalconError } from './core/base/errors.js';
export { decodeHeader, type Header, MAX_TOKEN_SIZE } from './jws/compact.js';
export {
  type Claims,
  type SignJwtOptions,
  signJwt,
  type VerifyJwtOptions,
  verifyJwt,
} from './jws/jwt.js';
export { createKeySet, type KeySet, MAX_KEYS_TRIED, type PublicKeyLike } from './jws/key-set.js';
export {
  createRemoteKeySet,
  type RemoteKeySet,
  type RemoteKeySetOptions,
} from './jws/remote-key-set.js';
export { type SigningKey, type SignJwsOptions, signJws } from './jws/sign.js';
export { type KeyResolver, type VerifyingKey, verifyJws } from './jws/verify.js';
