/** Every time in a token's options is in seconds. */
export function seconds(value: number, name: string): number {
  if (!Number.isFinite(value) || value < 0)
    throw new TypeError(`options.${name} must be a number of seconds, 0 or more`);
  return value;
}
