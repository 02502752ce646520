import { which } from '../../tools/process.ts';

export const missingPrograms = (programs) => programs.filter((program) => !which(program));

/** Skips the running test unless the programs are installed. Under CI=true it fails instead. */
export function needs(context, ...programs) {
  const missing = missingPrograms(programs);
  if (missing.length === 0) return;
  const reason = `needs ${missing.join(', ')}: run ./build.sh setup`;
  if (process.env.CI === 'true') throw new Error(reason);
  context.skip(reason);
}
