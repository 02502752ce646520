// Falcon beside what a user would pick instead. It runs in Node 24, the first with ML-DSA.
import { generateKeyPairSync, type KeyPairKeyObjectResult, sign, verify } from 'node:crypto';
import { type Falcon, falcon512, falcon1024, useEngine } from 'falcon-simd';
import native from 'falcon-simd/engines/native';
import simd128 from 'falcon-simd/engines/simd128';
import { root, run } from '../tools/process.ts';
import { toolPath } from '../tools/toolchains.ts';
import { MESSAGE, valid } from './contenders.ts';
import { interleave, mean, median, speedup, timed } from './measure.ts';
import { onOneCore } from './programs.ts';
import type { Table } from './report.ts';

interface Choice {
  keySize: number;
  sign(): Uint8Array;
  verify(signature: Uint8Array): boolean;
}

function ours(scheme: Falcon): Choice {
  const { publicKey, secretKey } = scheme.keygen();
  const [signer, verifier] = [scheme.signer(secretKey), scheme.verifier(publicKey)];
  return {
    keySize: publicKey.length,
    sign: () => signer.sign(MESSAGE),
    verify: (signature) => verifier.verify(signature, MESSAGE),
  };
}

function ofNode(
  { publicKey, privateKey }: KeyPairKeyObjectResult,
  hash: string | null = null,
): Choice {
  const {
    x = '',
    y = '',
    pub = '',
  } = publicKey.export({ format: 'jwk' }) as Record<string, string>;
  const [signing, verifying] = [privateKey, publicKey].map((key) =>
    hash ? { key, dsaEncoding: 'ieee-p1363' as const } : key,
  );
  return {
    keySize: [x, y, pub].reduce((sum, part) => sum + Buffer.byteLength(part, 'base64url'), 0),
    sign: () => sign(hash, MESSAGE, signing),
    verify: (signature) => verify(hash, MESSAGE, verifying, signature),
  };
}

export async function measureChoices(): Promise<Table> {
  const all: Record<string, Choice> = {
    Ed25519: ofNode(generateKeyPairSync('ed25519')),
    'ECDSA P-256': ofNode(generateKeyPairSync('ec', { namedCurve: 'P-256' }), 'sha256'),
    // The declarations are Node 20's.
    'ML-DSA-44': ofNode(generateKeyPairSync('ml-dsa-44' as 'ed25519')),
  };
  for (const engine of [simd128, native]) {
    useEngine(engine);
    all[`Falcon-512, ${engine.name}`] = ours(falcon512);
    all[`Falcon-1024, ${engine.name}`] = ours(falcon1024);
  }
  const timers = Object.entries(all).flatMap(([name, choice]) => {
    const signature = choice.sign();
    return [
      [`sign ${name}`, timed(choice.sign)],
      [`verify ${name}`, timed(() => valid(choice.verify(signature)))],
    ];
  });
  const results = await onOneCore([], () => interleave(Object.fromEntries(timers), 61, 10_000));
  return {
    title: `With prepared keys, in Node ${process.versions.node}`,
    columns: [
      'Scheme',
      'Signs a second',
      'Over Ed25519',
      'Verifies a second',
      'Over Ed25519',
      'Public key',
      'Signature',
    ],
    rows: Object.entries(all).map(([name, choice]) => [
      name,
      ...['sign', 'verify'].flatMap((job) => [
        1e6 / median(results[`${job} ${name}`]),
        speedup(results[`${job} ${name}`], results[`${job} Ed25519`]),
      ]),
      choice.keySize,
      Math.round(mean(Array.from({ length: 200 }, () => choice.sign().length))),
    ]),
  };
}

export async function choices(): Promise<Table[]> {
  const env = { FALCON_SIMD_ADDON: `${root}/build/bench-addon.node` };
  await run([process.execPath, 'dist/esm/cli.js', 'build-native'], { env });
  const script = `import { measureChoices } from '${import.meta.url}'; console.log(JSON.stringify(await measureChoices()))`;
  const output = await run(
    [toolPath('node24', 'bin', 'node'), '--import', 'tsx', '--input-type=module', '-e', script],
    { env },
  );
  return [JSON.parse(output.toString())];
}
