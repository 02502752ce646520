import { useEngine } from 'falcon-simd';
import { beforeAll, beforeEach, describe } from 'vitest';
import { buildAddon } from './addons.ts';
import { missingPrograms, needs } from './needs.ts';

export const ENGINES = ['simd128', 'scalar', 'integer', 'js', 'native'];

export async function switchTo(name) {
  if (name === 'native') process.env.FALCON_SIMD_ADDON = await buildAddon();
  return useEngine((await import(/* @vite-ignore */ `falcon-simd/engines/${name}`)).default);
}

/** Runs a group of tests on each engine. */
export function onEachEngine(define, engines = ENGINES) {
  describe.each(engines)('the %s engine', (name) => {
    const programs = name === 'native' ? ['cc'] : [];
    beforeAll(async () => {
      if (missingPrograms(programs).length === 0) await switchTo(name);
    });
    beforeEach((context) => needs(context, ...programs));
    define(name);
  });
}
