// Lists the outcomes that a game's random draws can have, and finds a seed that brings each about. A rare outcome is then
// tried on purpose, and not by luck.
import { type DrawPurpose, listeningToDraws, RandomStream, totalWeight } from '../core/index.js';
import type { LiveGame } from '../game/internal.js';
import { percent } from './text.js';

/** One number that a game drew. */
export interface Draw {
  /** From 0 up to 1. */
  readonly fraction: number;
  readonly purpose: DrawPurpose;
}

/** The fractions from `from` up to `to`, which all give a draw the same result or nearly so. */
export interface DrawOutcome {
  readonly from: number;
  readonly to: number;
  /** A minor outcome is one of very many, and matters less than the ends and the middle of its range. */
  readonly isMinor: boolean;
}

/** Each result of a pick or of a whole number is an outcome, up to this many. */
const MAX_RESULTS = 128;
/** Beyond this many results, all but the first, the middle and the last are minor. */
const MAX_MAJOR_RESULTS = 12;
/** An end of a range is this share of it. */
const END_SHARE = 0.001;
/** A plain number may be compared with anything, so it is cut into this many equal parts. */
const NUMBER_PARTS = 100;
const RANGE_PARTS = 8;

/** Runs `work`, and returns the numbers that were drawn meanwhile. */
export function drawsDuring(work: () => void): Draw[] {
  const draws: Draw[] = [];
  listeningToDraws((fraction, purpose) => draws.push({ fraction, purpose }), work);
  return draws;
}

/** Gives all of a game's random streams new states, which depend only on `seed`. */
export function reseed(game: LiveGame, seed: number): void {
  game.reseed(new RandomStream(seed));
}

/** A text that is equal for draws that have the same outcomes. */
export function purposeKey(purpose: DrawPurpose): string {
  // The limits of a range are often computed from positions, and its outcomes do not depend on them.
  return purpose.type === 'between' ? purpose.type : Object.values(purpose).join();
}

/** Each side of a chance, each item of a pick, each of a few whole numbers, or the ends and the parts of a range. */
export function outcomesOf(purpose: DrawPurpose): DrawOutcome[] {
  switch (purpose.type) {
    case 'chance': {
      const probability = Math.min(Math.max(purpose.probability, 0), 1);
      return weightedOutcomes([probability, 1 - probability]);
    }
    case 'weighted':
      return weightedOutcomes(purpose.weights);
    case 'pick':
      return countedOutcomes(purpose.count);
    case 'integer':
      return countedOutcomes(purpose.max - purpose.min + 1);
    default:
      return rangeOutcomes(purpose.type === 'number' ? NUMBER_PARTS : RANGE_PARTS);
  }
}

export function hasOutcome({ fraction }: Draw, { from, to }: DrawOutcome): boolean {
  return fraction >= from && fraction < to;
}

function weightedOutcomes(weights: readonly number[]): DrawOutcome[] {
  const total = totalWeight(weights);
  let sum = 0;
  const outcomes = weights.map((weight) => {
    const from = sum / total;
    sum += weight;
    return { from, to: sum / total, isMinor: false };
  });
  return outcomes.filter(({ from, to }) => to > from);
}

function countedOutcomes(count: number): DrawOutcome[] {
  return count <= MAX_RESULTS ? equalParts(count, count <= MAX_MAJOR_RESULTS) : rangeOutcomes(NUMBER_PARTS);
}

function rangeOutcomes(parts: number): DrawOutcome[] {
  return [
    { from: 0, to: END_SHARE, isMinor: false },
    { from: 1 - END_SHARE, to: 1, isMinor: false },
    { from: 0.49, to: 0.51, isMinor: false },
    ...equalParts(parts, false).map((part) => ({ ...part, isMinor: true })),
  ];
}

function equalParts(count: number, areAllMajor: boolean): DrawOutcome[] {
  const major = [0, Math.floor(count / 2), count - 1];
  return Array.from({ length: count }, (_, i) => ({
    from: i / count,
    to: (i + 1) / count,
    isMinor: !areAllMajor && !major.includes(i),
  }));
}

/** Says what came of a draw, as in `a chance of 2% came true`. */
export function describeDraw({ fraction, purpose }: Draw): string {
  const rounded = (value: number): number => Number(value.toPrecision(4));
  switch (purpose.type) {
    case 'chance':
      return `a chance of ${percent(purpose.probability)} ${fraction < purpose.probability ? 'came true' : 'failed'}`;
    case 'weighted': {
      const outcomes = weightedOutcomes(purpose.weights);
      const { from, to } = outcomes.find(({ to }) => fraction < to) ?? outcomes[outcomes.length - 1];
      return `a pick took a choice that has odds of ${percent(to - from)}`;
    }
    case 'pick':
      return `a pick took item ${1 + Math.floor(fraction * purpose.count)} of ${purpose.count}`;
    case 'integer': {
      const { min, max } = purpose;
      return `a whole number from ${min} to ${max} was ${min + Math.floor(fraction * (max - min + 1))}`;
    }
    case 'between': {
      const { min, max } = purpose;
      return `a number from ${rounded(min)} to ${rounded(max)} was ${rounded(min + fraction * (max - min))}`;
    }
    default:
      return `a random number was ${rounded(fraction)}`;
  }
}

/** An outcome with a chance of p is given up after this many seeds, divided by p. */
const TRIES_PER_ODDS = 20;

/** A seed, and the number that a draw then gets. */
export interface SeedResult {
  readonly seed: number;
  readonly fraction: number;
}

/** Finds seeds for `reseed` that give a draw the outcomes that are wanted. It remembers the seeds that have worked. */
export class SeedFinder {
  private readonly known = new Map<string, number>();

  /** No more than `maxTries` seeds are tried for one draw. */
  constructor(private readonly maxTries: number) {}

  /**
   * Returns a seed for each outcome that it can bring about. `redraw` must rewind the game, reseed it, play the tick
   * again, and return the same draw, if that is still made. `place` tells this draw from others.
   */
  find(
    place: string,
    wanted: readonly DrawOutcome[],
    redraw: (seed: number) => Draw | undefined,
  ): Map<DrawOutcome, SeedResult> {
    const seeds = new Map<DrawOutcome, SeedResult>();
    const keyOf = ({ from, to }: DrawOutcome): string => `${place} ${from} ${to}`;
    const fractions = new Set<number>();
    const attempt = (seed: number): void => {
      const draw = redraw(seed);
      if (!draw) return;
      fractions.add(draw.fraction);
      for (const outcome of wanted) {
        if (seeds.has(outcome) || !hasOutcome(draw, outcome)) continue;
        seeds.set(outcome, { seed, fraction: draw.fraction });
        this.known.set(keyOf(outcome), seed);
      }
    };
    for (const outcome of wanted) {
      const seed = this.known.get(keyOf(outcome));
      if (seed !== undefined && !seeds.has(outcome)) attempt(seed);
    }
    const rarest = Math.min(...wanted.map(({ from, to }) => to - from));
    const tries = Math.min(TRIES_PER_ODDS / rarest, this.maxTries);
    for (let seed = 1; seed <= tries && seeds.size < wanted.length; seed++) {
      attempt(seed);
      // A number that every seed leaves the same comes from a stream that is not the game's.
      if (seed === TRIES_PER_ODDS && fractions.size === 1 && redraw(0)?.fraction === [...fractions][0]) break;
    }
    return seeds;
  }
}
