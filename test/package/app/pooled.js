import { falcon512 } from 'falcon-simd';
import { createPool } from 'falcon-simd/pool';
import { exercise, seed } from './exercise.js';

export async function exerciseWithPool(options) {
  const result = await exercise();
  const pool = createPool({ size: 2, ...options });
  const signer = await pool.signer(falcon512, (await pool.keygen(falcon512, seed)).secretKey);
  const pooled = await Promise.all([1, 2, 3].map(() => signer.sign(seed, { entropy: seed })));
  await pool.close();
  return {
    ...result,
    poolAgrees: pooled.every((signature) => signature.join() === result.signatures[0]),
  };
}

export const show = (result) =>
  document.body.append(
    Object.assign(document.createElement('output'), { textContent: JSON.stringify(result) }),
  );
export const failure = ({ code, message }) => ({ code, message });
