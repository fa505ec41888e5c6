// Adding fractions gives different bits in a different order. Adding whole numbers does not, so only those are kept.

/** How often each thing happened. */
export type Counts = Record<string, number>;

/** Sums in billionths. They outgrow a number, and JSON has no BigInt, so they are digits. */
export type Amounts = Record<string, string>;

const AMOUNT_SCALE = 1e9;

export function addCount(counts: Counts, key: string | number, more = 1): void {
  counts[key] = (counts[key] ?? 0) + more;
}

export function addCounts(into: Counts, from: Counts): void {
  for (const key in from) addCount(into, key, from[key]);
}

export function addAmounts(into: Amounts, from: Amounts): void {
  for (const key in from) into[key] = String(BigInt(into[key] ?? 0) + BigInt(from[key]));
}

export function toAmount(value: number): string {
  return String(BigInt(Math.round(value * AMOUNT_SCALE)));
}

export function fromAmount(amount: string): number {
  return Number(amount) / AMOUNT_SCALE;
}

/** An order for text that is the same in every locale. */
export function compareText(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}
