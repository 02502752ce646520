// The block of memory that an engine shares with us, and its statuses. native/engine/exports.h defines both.

export const CONTEXT = 0;
export const PUBLIC_KEY = 256;
export const SIGNATURE = 2112;
export const STREAM = 3712;
export const VERIFIER = 4160;
export const WINDOW = 6336;
export const BATCH = 71872;
export const SECRET_KEY = 72448;
export const SIGNER = 74880;

export const MAX_SIGNATURE_SIZE = 1577;
export const STREAM_SIZE = 448;
export const BATCH_ITEMS = 32;
export const VERIFIER_HEAD_SIZE = 80;
export const WINDOW_SIZE = 65536;

export const INVALID_SIGNATURE = -1;
export const KEY_HEADER = -7;
export const KEY_COEFFICIENT = -8;
export const KEY_SINGULAR = -9;
export const KEY_EQUATION = -10;
export const KEY_QUALITY = -11;
export const KEY_HASH = -12;
export const DIGEST_SIZE = -15;
export const FLOATING_POINT = -17;
export const DAMAGED = -19;
