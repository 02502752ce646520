// The remedies for a strict content security policy: another engine, and a worker file of our own.
import { useEngine } from 'falcon-simd';
import js from 'falcon-simd/engines/js';
import simd128 from 'falcon-simd/engines/simd128';
import { servePool } from 'falcon-simd/pool/worker';
import * as verifyOnly from 'falcon-simd/verify';
import { exerciseWithPool, failure, show } from './pooled.js';

useEngine(simd128, js);
verifyOnly.useEngine(simd128, js);
if (typeof document === 'undefined') {
  servePool();
} else {
  exerciseWithPool({ createWorker: () => new Worker('/main.js', { type: 'module' }) })
    .catch(failure)
    .then(show);
}
