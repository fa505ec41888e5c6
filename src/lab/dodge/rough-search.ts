import type { Input } from '../../game/internal.js';
import { scaledTicks } from '../ticks.js';
import { type Bout, type Moment, NO_INPUT } from './bout.js';
import type { Move } from './search.js';

/** For how many ticks, at 60 a second, the rough search holds each chord. */
export const ROUGH_HOLD = 6;
/** Of the way that he runs in one hold. Any more, and a diagonal step might not leave its cell. */
const CELL_SHARE = 0.7;
const SMALLEST_CELL = 0.1;

/** One way of having come so far unhurt. */
interface Survivor {
  readonly moment: Moment;
  readonly trail: Trail | undefined;
  /** For how many holds he has been dodging, or has not. Infinite if he never has. */
  readonly age: number;
  readonly isDodging: boolean;
}

type Trail = { readonly input: Input; readonly before: Trail | undefined };

/**
 * A breadth-first search for when there are too many ways to try them all. After each hold it keeps one hero for each
 * cell of a grid, so its cost grows with the room and the time alone. An escape that it finds is real. One that needs
 * finer steps, or the enemy to be lured first, it can miss.
 */
export function roughSearch(
  bout: Bout,
  chords: readonly Input[],
  runSpeed: number,
  budget: number,
): Move[] | 'none' | 'unknown' {
  const { game } = bout;
  const hold = scaledTicks(game, ROUGH_HOLD);
  const cell = Math.max((runSpeed * hold * CELL_SHARE) / game.definition.ticksPerSecond, SMALLEST_CELL);
  let survivors: Survivor[] = [{ moment: bout.moment(), trail: undefined, age: Infinity, isDodging: false }];
  let spent = 0;
  while (survivors.length > 0) {
    const next = new Map<string, Survivor>();
    for (const { moment, trail: before, age: last, isDodging: wasDodging } of survivors) {
      for (const input of chords) {
        if (spent >= budget) return 'unknown';
        bout.rewind(moment);
        const status = bout.hold(input, hold);
        spent += bout.tick - moment.tick;
        const trail = { input, before };
        if (status === 'clear') return movesOf(trail, hold);
        if (status === 'hit') continue;
        const { x, y, vy, dodging, states } = game.hero;
        const isDodging = dodging ?? false;
        // Where a game does not say whether he is dodging, his states may tell.
        const doing = dodging ?? states;
        const isTopDown = game.perspective === 'top-down';
        const age = isDodging === wasDodging ? last + 1 : 0;
        const key = `${[Math.round(x / cell), Math.round(y / cell), isTopDown ? 0 : Math.sign(vy), doing]}`;
        const rival = next.get(key);
        // A fresher dodge has more to run, and an older one is sooner ready again.
        if (!rival || (isDodging ? age < rival.age : age > rival.age))
          next.set(key, { moment: bout.moment(), trail, age, isDodging });
      }
    }
    // Once the hazards are gone, one who is waiting them out is all that is needed.
    const all = [...next.values()];
    const calmest = all.find(({ moment }) => moment.calm > 0 && outlasts(bout, moment));
    if (calmest) return movesOf(calmest.trail, hold);
    survivors = all;
  }
  return 'none';
}

function outlasts(bout: Bout, from: Moment): boolean {
  bout.rewind(from);
  return bout.hold(NO_INPUT, Infinity) === 'clear';
}

function movesOf(last: Trail | undefined, ticks: number): Move[] {
  const moves: Move[] = [];
  for (let trail = last; trail; trail = trail.before)
    if (moves.length > 0 || trail.input !== NO_INPUT) moves.push({ input: trail.input, ticks });
  return moves.reverse();
}
