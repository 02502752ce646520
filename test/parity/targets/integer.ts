import { hostedTarget } from '../target.ts';
import { wasmTarget } from './wasm.ts';

export const integerTargets = [
  hostedTarget({
    name: 'integer',
    build: { compiler: ['gcc', '-O2'], backends: ['integer'] },
    share: 0.25,
  }),
  { ...wasmTarget('wasm-integer', 'integer'), share: 0.25 },
];
