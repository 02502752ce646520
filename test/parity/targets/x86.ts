import { hostedTarget } from '../target.ts';

export const x86Targets = [
  hostedTarget({ name: 'sse2', build: { compiler: ['clang-19', '-O2'], backends: ['sse2'] } }),
  hostedTarget({
    name: 'avx2',
    build: { compiler: ['clang-19', '-O2'], backends: ['avx2', 'sse2'] },
  }),
];
