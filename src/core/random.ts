import { inArgument } from './expect.js';
import { mix } from './hash.js';

/** A seeded stream of random numbers, which is the same on every machine. */
export interface Random {
  /** A number from 0 up to, but not including, 1. */
  next(): number;
  /** A number from `min` up to, but not including, `max`. */
  between(min: number, max: number): number;
  /** A whole number from `min` to `max`, including both. */
  integer(min: number, max: number): number;
  /** Returns true with the given probability, from 0 to 1. */
  chance(probability: number): boolean;
  /** One of the items, each equally likely. Throws if there are none. */
  pick<T>(items: readonly T[]): T;
}

const GOLDEN_STEP = 0x9e3779b9 | 0;
const TWO_TO_32 = 0x1_0000_0000;

export const RANDOM_STATE_LIMITS = { min: -0x8000_0000, max: 0x7fff_ffff, integer: true } as const;

/** A counter passed through a bit mixer. The whole state is one 32-bit number, which keeps snapshots small. */
export class RandomStream implements Random {
  constructor(public state: number) {}

  next(): number {
    this.state = (this.state + GOLDEN_STEP) | 0;
    return (mix(this.state) >>> 0) / TWO_TO_32;
  }

  between(min: number, max: number): number {
    return min + this.next() * (max - min);
  }

  integer(min: number, max: number): number {
    return min + Math.floor(this.next() * (max - min + 1));
  }

  chance(probability: number): boolean {
    return this.next() < probability;
  }

  pick<T>(items: readonly T[]): T {
    if (items.length === 0) inArgument.wrong(items, 'random.pick', 'at least one item');
    return items[this.integer(0, items.length - 1)];
  }

  /** Draws the initial state for a new, independent stream. */
  branch(): number {
    return mix(this.next() * TWO_TO_32);
  }
}
