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

/** What a random number was drawn for. This says which numbers lead to the same result. */
export type DrawPurpose =
  | { readonly type: 'number' }
  | { readonly type: 'between' | 'integer'; readonly min: number; readonly max: number }
  | { readonly type: 'chance'; readonly probability: number }
  | { readonly type: 'pick'; readonly count: number }
  | { readonly type: 'weighted'; readonly weights: readonly number[] };

/** Receives each number that is drawn, from 0 up to 1, and what it was drawn for. */
export type DrawListener = (fraction: number, purpose: DrawPurpose) => void;

let drawListener: DrawListener | undefined;

/** Runs `work`, and reports every number that any stream draws meanwhile. The lab uses this to find rare outcomes. */
export function listeningToDraws<Result>(listener: DrawListener, work: () => Result): Result {
  const outer = drawListener;
  drawListener = listener;
  try {
    return work();
  } finally {
    drawListener = outer;
  }
}

/** A counter passed through a bit mixer. The whole state is one 32-bit number, which keeps snapshots small. */
export class RandomStream implements Random {
  constructor(public state: number) {}

  next(): number {
    const fraction = this.advance();
    drawListener?.(fraction, { type: 'number' });
    return fraction;
  }

  between(min: number, max: number): number {
    const fraction = this.advance();
    drawListener?.(fraction, { type: 'between', min, max });
    return min + fraction * (max - min);
  }

  integer(min: number, max: number): number {
    const fraction = this.advance();
    drawListener?.(fraction, { type: 'integer', min, max });
    return min + Math.floor(fraction * (max - min + 1));
  }

  chance(probability: number): boolean {
    const fraction = this.advance();
    drawListener?.(fraction, { type: 'chance', probability });
    return fraction < probability;
  }

  pick<T>(items: readonly T[]): T {
    if (items.length === 0) inArgument.wrong(items, 'random.pick', 'at least one item');
    const fraction = this.advance();
    drawListener?.(fraction, { type: 'pick', count: items.length });
    return items[Math.floor(fraction * items.length)];
  }

  /** Draws an index by weight. At least one weight must be above 0. */
  weighted(weights: readonly number[]): number {
    const fraction = this.advance();
    drawListener?.(fraction, { type: 'weighted', weights: [...weights] });
    let left = fraction * totalWeight(weights);
    let chosen = 0;
    for (let i = 0; i < weights.length && left >= 0; i++) {
      if (weights[i] > 0) chosen = i;
      left -= weights[i];
    }
    return chosen;
  }

  /** Draws the initial state for a new, independent stream. */
  branch(): number {
    return mix(this.advance() * TWO_TO_32);
  }

  private advance(): number {
    this.state = (this.state + GOLDEN_STEP) | 0;
    return (mix(this.state) >>> 0) / TWO_TO_32;
  }
}

export function totalWeight(weights: readonly number[]): number {
  return weights.reduce((sum, weight) => sum + weight, 0);
}
