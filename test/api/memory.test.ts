import { expect, test } from 'vitest';
import { run } from '../../tools/process.ts';

/** How many megabytes the process grows by after `body` has run. */
async function growth(body) {
  const script = `
    import { falcon512 } from 'falcon-simd';
    const { publicKey, secretKey } = falcon512.keygen();
    const [signer, verifier, message] = [falcon512.signer(secretKey), falcon512.verifier(publicKey), new Uint8Array(59)];
    const signature = signer.sign(message);
    const used = async () => {
      for (let i = 0; i < 3; i++) await new Promise((done) => setTimeout(done, 20, gc()));
      const { heapUsed, external } = process.memoryUsage();
      return (heapUsed + external) / 2 ** 20;
    };
    const before = await used();
    ${body}
    console.log((await used()) - before);`;
  return Number(await run([process.execPath, '--expose-gc', '--input-type=module', '-e', script]));
}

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

test('a 100 MB message needs no memory of its own', async () => {
  const body = `{
    const large = () => new Uint8Array(1e8).fill(1);
    if (!verifier.verify(signer.sign(large()), large())) throw new Error('invalid');
  }`;
  expect(await growth(body)).toBeLessThan(2);
});
