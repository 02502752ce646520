/** What went wrong. A code keeps its meaning in every release; messages may change. */
export type FalconErrorCode =
  | 'INVALID_KEY'
  | 'INVALID_SIGNATURE'
  | 'INVALID_LENGTH'
  | 'DISPOSED'
  | 'NO_RANDOMNESS'
  | 'ENGINE_UNAVAILABLE'
  | 'INTERNAL'
  | 'KEY_FILE_MALFORMED'
  | 'KEY_FILE_TOO_LARGE'
  | 'KEY_AMBIGUOUS'
  | 'KEY_ENCRYPTED'
  | 'KEY_PASSPHRASE'
  | 'KEY_DAMAGED'
  | 'KEY_SET_UNAVAILABLE'
  | 'KEY_UNSUPPORTED'
  | 'KEY_MISMATCH'
  | 'TOKEN_MALFORMED'
  | 'TOKEN_ALGORITHM'
  | 'TOKEN_CRITICAL'
  | 'TOKEN_KEY_UNKNOWN'
  | 'TOKEN_EXPIRED'
  | 'TOKEN_NOT_YET_VALID'
  | 'TOKEN_CLAIM'
  | 'POOL_FULL'
  | 'POOL_CLOSED'
  | 'WORKER_FAILED';

/** Every failure but a wrong type, which is a `TypeError`. The message holds no secret bytes. */
export class FalconError extends Error {
  override name = 'FalconError';
  readonly code: FalconErrorCode;

  constructor(code: FalconErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }

  /** `falcon-simd/verify` is a file of its own, with its own copy of this class. */
  static override [Symbol.hasInstance](value: unknown): value is FalconError {
    // biome-ignore lint/complexity/noThisInStatic: subclasses inherit this method, and need the usual test
    const asked = this.prototype;
    if (asked !== FalconError.prototype)
      return Object.prototype.isPrototypeOf.call(asked, value as object);
    return value instanceof Error && value.name === 'FalconError';
  }
}
