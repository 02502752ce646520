import { engine, falcon512, falcon1024, type Signer, useEngine, type Verifier } from 'falcon-simd';
import scalar from 'falcon-simd/engines/scalar';
import simd128 from 'falcon-simd/engines/simd128';
import { exportKey, thumbprint } from 'falcon-simd/keys';
import { byId, offerDownload } from './dom.ts';
import { dropZone } from './files.ts';

let signer: Signer | undefined;
let verifier: Verifier;
let signature: Uint8Array | undefined;

const signatureLink = byId<HTMLAnchorElement>('save-signature');
const since = (started: number): string =>
  `${Math.max(1, Math.round(performance.now() - started)).toLocaleString()} ms`;

const resetVerifying = dropZone('verify', async (chunks) => {
  if (!signature) return [false, 'Sign a file first.'];
  const started = performance.now();
  const valid = await verifier.verifyStream(signature, chunks);
  return [
    valid,
    valid
      ? `Good signature, checked in ${since(started)}.`
      : 'Bad signature: this is not the file that was signed.',
  ];
});

function forgetSignature(): void {
  signature = undefined;
  signatureLink.hidden = true;
  resetVerifying();
}

const resetSigning = dropZone('sign', async (chunks, file) => {
  forgetSignature();
  const started = performance.now();
  const made = await (signer as Signer).signStream(chunks);
  signature = made;
  signatureLink.download = `${file.name}.sig`;
  offerDownload(signatureLink, made);
  return [
    true,
    `Signed ${file.size.toLocaleString()} bytes in ${since(started)}. The signature has ${made.length} bytes.`,
  ];
});

function makeKey(): void {
  resetSigning();
  forgetSignature();
  const scheme = byId<HTMLSelectElement>('scheme').value === '512' ? falcon512 : falcon1024;
  const started = performance.now();
  const { publicKey, secretKey } = scheme.keygen();
  byId('key-note').textContent =
    `Made in ${since(started)} on the ${engine()} engine. Its thumbprint:`;
  signer?.dispose();
  [signer, verifier] = [scheme.signer(secretKey), scheme.verifier(publicKey)];
  secretKey.fill(0);
  byId('thumbprint').textContent = thumbprint({ publicKey });
  offerDownload(byId('save-key'), exportKey({ publicKey }, 'pem'));
}

byId('generate').addEventListener('click', makeKey);
byId('scheme').addEventListener('change', makeKey);
byId('measure').addEventListener('click', async () => {
  const button = byId<HTMLButtonElement>('measure');
  button.disabled = true;
  try {
    await (await import('./benchmark.ts')).benchmark(byId('chart'));
  } catch (error) {
    byId('measure-note').textContent = (error as Error).message;
  }
  button.disabled = false;
});

try {
  useEngine(simd128, scalar);
  makeKey();
} catch (error) {
  byId('key-note').textContent = (error as Error).message;
}
