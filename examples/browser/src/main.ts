import { createPool } from 'falcon-simd/pool';
import { byId } from './dom.ts';
import { startEngine } from './engines.ts';
import { explain } from './problems.ts';
import { offerSigning } from './sign.ts';
import { offerVerifying } from './verify.ts';

// A file that lands anywhere else would replace the page, and the key in it.
for (const type of ['dragover', 'drop']) addEventListener(type, (event) => event.preventDefault());

const measure = byId<HTMLButtonElement>('measure');
measure.addEventListener('click', async () => {
  measure.disabled = true;
  try {
    await (await import('./benchmark.ts')).benchmark(byId('chart'));
  } catch {
    byId('measure-note').textContent =
      'The benchmark could not run. Check your connection, and try again.';
  }
  measure.disabled = false;
});

try {
  byId('engine-note').textContent = `Ready, on the ${startEngine()} engine.`;
  const pool = createPool({
    size: 2,
    createWorker: () => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }),
  });
  offerVerifying(pool);
  offerSigning(pool);
  document.querySelector('main')?.removeAttribute('inert');
} catch (error) {
  byId('engine-note').textContent = explain(error);
}
