/** `./build.sh audit` runs every check at length. `./build.sh test` runs a seeded, quick form. */
export const atLength = process.env.AUDIT_LONG === 'true';
