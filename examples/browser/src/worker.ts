import { servePool } from 'falcon-simd/pool/worker';
import { startEngine } from './engines.ts';

startEngine();
servePool();
