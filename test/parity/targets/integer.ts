import { hostedTarget } from '../target.ts';
import { wasmTarget } from './wasm.ts';

export const integerTargets = [
  hostedTarget({ name: 'integer', build: { compiler: ['gcc', '-O2'], backends: ['integer'] } }),
  wasmTarget('wasm-integer', 'integer'),
];
