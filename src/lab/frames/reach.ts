// Finds the greatest distance at which an attack hits a hero who stands still.
import type { Budget } from './budget.js';
import type { Reach } from './result.js';

/** Plays an attack with the hero at a distance, in tiles. The result is `no room` if he cannot be put there. */
export type ReachTest = (distance: number) => 'hit' | 'miss' | 'no room';

/** The search works in hundredths of a tile, so that its distances have no rounding errors. */
const PER_TILE = 100;
const MAX_DISTANCE = 64 * PER_TILE;

/** The share of an attack's remaining ticks that its reach may take. */
const BUDGET_SHARE = 0.25;

/** Extends the reach that is `known` with each test in turn, for as long as the budget lasts. */
export function findReach(
  known: Reach | null,
  tests: Iterable<ReachTest>,
  budget: Budget,
): { reach: Reach | null; isFinished: boolean } {
  let reach = known;
  const isFinished = budget.finishes(BUDGET_SHARE, () => {
    for (const given of tests) {
      const test: ReachTest = (tiles) => {
        const result = given(tiles);
        // If the ticks run out now, the furthest hit so far is the answer.
        if (result === 'hit' && tiles > (reach?.tiles ?? 0)) reach = { tiles, isLowerBound: true };
        return result;
      };
      // Most attacks miss everywhere beyond their first miss, so that edge is found before the slow search past it.
      reach ??= extendReach(null, test, true);
      reach = extendReach(reach, test, false);
    }
  });
  return { reach, isFinished };
}

/**
 * Tries ever greater distances beyond the reach that is `known`, and then bisects between the last hit and the distance
 * after it. Without `endsAtMiss` it goes on past a miss, because a leap or a lob may pass over a hero who is near.
 */
function extendReach(known: Reach | null, test: ReachTest, endsAtMiss: boolean): Reach | null {
  const first = Math.round((known?.tiles ?? 0) * PER_TILE);
  const after = (distance: number): number => distance + (distance < 4 * PER_TILE ? PER_TILE / 2 : PER_TILE);
  let hit = first;
  for (let distance = after(first); distance <= MAX_DISTANCE; distance = after(distance)) {
    const result = test(distance / PER_TILE);
    if (result === 'hit') hit = distance;
    else if ((endsAtMiss && hit > 0) || (result === 'no room' && distance > 4 * PER_TILE)) break;
  }
  if (hit === 0) return null;
  if (hit === first && known && test((hit + 1) / PER_TILE) !== 'hit' && !known.isLowerBound) return known;
  let beyond = after(hit);
  while (beyond - hit > 1) {
    const middle = Math.floor((hit + beyond) / 2);
    if (test(middle / PER_TILE) === 'hit') hit = middle;
    else beyond = middle;
  }
  if (hit === first && test(hit / PER_TILE) !== 'hit') return known;
  return { tiles: hit / PER_TILE, isLowerBound: test(beyond / PER_TILE) !== 'miss' };
}
