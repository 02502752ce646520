import { run } from '../../tools/process.ts';

/** Runs `body` in a process of its own. In megabytes: by how much its peak rose, and what it still holds. */
export async function memoryOf(body) {
  const script = `
    import { falcon512 } from 'falcon-simd';
    import { createPool } from 'falcon-simd/pool';
    const { publicKey, secretKey } = falcon512.keygen();
    const [signer, verifier, message] = [falcon512.signer(secretKey), falcon512.verifier(publicKey), new Uint8Array(59)];
    const signature = signer.sign(message);
    const used = async () => {
      for (let i = 0; i < 3; i++) await new Promise((done) => setTimeout(done, 20, gc()));
      const { heapUsed, external } = process.memoryUsage();
      return (heapUsed + external) / 2 ** 20;
    };
    const before = await used(), resident = process.memoryUsage.rss();
    ${body}
    const kept = (await used()) - before;
    const highest = process.resourceUsage().maxRSS;
    console.log(JSON.stringify({ kept, peak: (1024 * highest - resident) / 2 ** 20 }));`;
  return JSON.parse(
    await run([process.execPath, '--expose-gc', '--input-type=module', '-e', script]),
  );
}
