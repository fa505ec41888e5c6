/** Scrambles 32 bits, so that changing one input bit changes about half of the output bits. */
export function mix(word: number): number {
  let x = Math.imul(word ^ (word >>> 16), 0x21f0aaad);
  x = Math.imul(x ^ (x >>> 15), 0x735a2d97);
  return x ^ (x >>> 15);
}

const TYPE_TAGS = { nothing: 1, false: 2, true: 3, number: 4, text: 5, list: 6, record: 7 } as const;

/** Hashes plain data incrementally into two 32-bit words. */
export class Hasher {
  low = 0x2545f491;
  high = 0x6c078965;
  private readonly bytes = new DataView(new ArrayBuffer(8));

  /**
   * The last list of keys seen, and its sorted form, by first key. A crowd's records all have the same keys, and
   * sorting them for each record would take most of the time.
   */
  private keyOrders: Map<string, { readonly given: string[]; readonly sorted: string[] }> | undefined = undefined;

  add(value: unknown): this {
    if (typeof value === 'number') {
      // Adding 0 turns -0 into 0, as JSON does.
      this.bytes.setFloat64(0, value + 0);
      return this.addWord(TYPE_TAGS.number).addWord(this.bytes.getInt32(0)).addWord(this.bytes.getInt32(4));
    }
    if (typeof value === 'boolean') return this.addWord(value ? TYPE_TAGS.true : TYPE_TAGS.false);
    if (value === null || value === undefined) return this.addWord(TYPE_TAGS.nothing);
    if (typeof value === 'string') {
      this.addWord(TYPE_TAGS.text).addWord(value.length);
      for (let i = 0; i < value.length; i++) this.addWord(value.charCodeAt(i));
    } else if (Array.isArray(value)) {
      this.addWord(TYPE_TAGS.list).addWord(value.length);
      for (const item of value) this.add(item);
    } else {
      const record = value as Record<string, unknown>;
      const keys = this.sortedKeys(record);
      this.addWord(TYPE_TAGS.record).addWord(keys.length);
      for (const key of keys) this.add(key).add(record[key]);
    }
    return this;
  }

  private sortedKeys(record: object): string[] {
    const given = Object.keys(record);
    this.keyOrders ??= new Map();
    const known = this.keyOrders.get(given[0]);
    if (known?.given.length === given.length && known.given.every((key, i) => key === given[i])) return known.sorted;
    const sorted = given.toSorted();
    this.keyOrders.set(given[0], { given, sorted });
    return sorted;
  }

  private addWord(word: number): this {
    this.low = mix(this.low ^ word);
    this.high = mix(this.high + this.low);
    return this;
  }
}

/**
 * Hashes plain data to 16 hex digits, ignoring the order of keys. The hash detects change, and is not cryptographic.
 */
export function hashOf(data: unknown): string {
  const { high, low } = new Hasher().add(data);
  return [high, low].map((word) => (word >>> 0).toString(16).padStart(8, '0')).join('');
}

/** The initial state of a `RandomStream`, derived from values such as a seed and a name. */
export function streamFor(...parts: readonly (number | string)[]): number {
  return new Hasher().add(parts).high;
}
