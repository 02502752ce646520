import type { Configuration } from './counter.ts';

export const armConfigurations: Configuration[] = [];
