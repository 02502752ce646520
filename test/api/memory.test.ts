import { expect, test } from 'vitest';
import { memoryOf } from '../support/memory.ts';

const growth = async (body) => (await memoryOf(body)).kept;

test('memory is flat over 100,000 calls, failed ones and abandoned streams included', async () => {
  const body = `
    const damaged = secretKey.slice().fill(0, -512);
    for (let i = 0; i < 20000; i++) {
      verifier.verify(signer.sign(message), message);
      try { falcon512.sign(message, damaged); } catch {}
      signer.signStream({ [Symbol.asyncIterator]: () => ({ next: () => new Promise(() => {}) }) });
      await verifier.verifyStream(signature, 'no stream').catch(() => {});
    }`;
  expect(await growth(body)).toBeLessThan(2);
});

test('abandoned signers are collected, and kept ones are not', async () => {
  const make = 'Array.from({ length: 2000 }, () => falcon512.signer(secretKey))';
  expect(await growth(`${make}.length;`)).toBeLessThan(2);
  expect(await growth(`globalThis.kept = ${make};`)).toBeGreaterThan(100);
});

test('a 300 MB message needs no memory of its own, and a copy would show', async () => {
  const peakWith = async (passed) =>
    (
      await memoryOf(`const large = new Uint8Array(300 << 20).fill(1);
    if (!verifier.verify(signer.sign(${passed}), large)) throw new Error('invalid');`)
    ).peak - 300;
  expect(await peakWith('large')).toBeLessThan(30);
  expect(await peakWith('large.slice()')).toBeGreaterThan(250);
});
