import type { Configuration } from './counter.ts';

export const riscvConfigurations: Configuration[] = [];
