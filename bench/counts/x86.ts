import type { Configuration } from './counter.ts';

export const x86Configurations: Configuration[] = [];
