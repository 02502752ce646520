import { falcon512 as noble } from '@noble/post-quantum/falcon.js';
import { falcon512 } from 'falcon-simd';
import { element, pause } from './dom.ts';

const ROUNDS = 7;
const TURN_MS = 40;

function rateOf(job: () => unknown): number {
  const started = performance.now();
  let count = 0;
  do {
    job();
    count++;
  } while (performance.now() - started < TURN_MS);
  return (1000 * count) / (performance.now() - started);
}

/** The median of interleaved rounds. */
async function ratesOf(jobs: (() => unknown)[]): Promise<number[]> {
  const rates: number[][] = jobs.map(() => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [i, job] of jobs.entries()) {
      await pause();
      rates[i].push(rateOf(job));
    }
  }
  return rates.map((list) => list.sort((a, b) => a - b)[ROUNDS >> 1]);
}

function drawGroup(title: string, labels: string[], rates: number[]): HTMLElement {
  const group = element('div', 'group');
  group.append(element('h3', '', title));
  for (const [i, label] of labels.entries()) {
    const bar = element('div', label === 'noble' ? 'bar peer' : 'bar');
    bar.style.width = `${(100 * rates[i]) / Math.max(...rates)}%`;
    group.append(
      element('span', 'label', label),
      bar,
      element('span', 'rate', Math.round(rates[i]).toLocaleString()),
    );
  }
  return group;
}

export async function benchmark(chart: HTMLElement): Promise<void> {
  const message = new Uint8Array(59);
  const { publicKey, secretKey } = falcon512.keygen();
  const [signer, verifier] = [falcon512.signer(secretKey), falcon512.verifier(publicKey)];
  const signature = signer.sign(message);
  const groups = {
    'Signatures a second': [
      () => signer.sign(message),
      () => falcon512.sign(message, secretKey),
      () => noble.sign(message, secretKey),
    ],
    'Verifications a second': [
      () => verifier.verify(signature, message),
      () => falcon512.verify(signature, message, publicKey),
      () => noble.verify(signature, message, publicKey),
    ],
  };
  chart.replaceChildren();
  for (const [title, jobs] of Object.entries(groups)) {
    chart.append(
      drawGroup(
        title,
        ['falcon-simd, prepared key', 'falcon-simd, one-shot', 'noble'],
        await ratesOf(jobs),
      ),
    );
  }
  signer.dispose();
}
