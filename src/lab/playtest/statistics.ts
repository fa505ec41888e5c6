/** 95% of a normal distribution lies within this many deviations. */
const Z = 1.959963984540054;

/** Wilson's 95% score interval. It stays accurate near 0 and 1, where win rates often are. */
export function wilsonInterval(wins: number, fights: number): [low: number, high: number] {
  if (fights === 0) return [0, 1];
  const middle = wins + (Z * Z) / 2;
  const margin = Z * Math.sqrt((wins * (fights - wins)) / fights + (Z * Z) / 4);
  const scale = fights + Z * Z;
  return [wins === 0 ? 0 : (middle - margin) / scale, wins === fights ? 1 : (middle + margin) / scale];
}

/** The median of values that are given with how often each came up. */
export function medianOf(counted: readonly (readonly [value: number, count: number])[]): number | undefined {
  const total = sumOf(counted.map(([, count]) => count));
  let seen = 0;
  let lower: number | undefined;
  for (const [value, count] of counted.toSorted(([a], [b]) => a - b)) {
    seen += count;
    if (seen * 2 >= total) lower ??= value;
    if (seen * 2 > total) return ((lower as number) + value) / 2;
  }
  return undefined;
}

export function sumOf(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0);
}

/** Drops the noise of binary fractions, so that three steps of 0.1 are 0.3. */
export function stripFloatNoise(value: number): number {
  return Number.isInteger(value) ? value : Number(value.toPrecision(12));
}
