// Messages whose first signing attempt fails, under a seed and entropy of zeros. They were found by
// search, and parity/faults.test.ts shows that each does need a second attempt.
import { u32 } from './bytes.ts';

export const RETRIES = [
  ['the vector is too long', 512, 'compressed', 197197],
  ['the body does not fit', 1024, 'padded', 160],
  ['the body does not fit', 1024, 'buff-2025', 1193],
  ['a coefficient passes 840', 512, 'draft-2026', 1620],
  ['a coefficient passes 840 or the body does not fit', 1024, 'draft-2026', 6],
].map(([why, degree, format, number]) => ({
  why,
  degree,
  scheme: `falcon${degree}`,
  format,
  message: u32(number),
  seed: new Uint8Array(48),
  entropy: new Uint8Array(32),
}));
