import type { Input } from '../../game/internal.js';
import { scaledTicks } from '../ticks.js';
import { type DodgeTrial, type TrialSnapshot, NO_INPUT } from './bout.js';
import type { InputHold } from './search.js';

/** For how many ticks, at 60 a second, the rough search holds each chord. */
export const ROUGH_HOLD = 6;
/** Of the way that he runs in one hold. Any more, and a diagonal step might not leave its cell. */
const CELL_SHARE = 0.7;
const MIN_CELL_SIZE = 0.1;

/** One way of having come so far unhurt. */
interface Survivor {
  readonly saved: TrialSnapshot;
  readonly inputs: InputChain | undefined;
  /** For how many holds he has been dodging, or has not. Infinite if he never has. */
  readonly age: number;
  readonly isDodging: boolean;
}

type InputChain = { readonly input: Input; readonly before: InputChain | undefined };

/**
 * A breadth-first search for when there are too many ways to try them all. After each hold it keeps one hero for each
 * cell of a grid, so its cost grows with the room and the time alone. An escape that it finds is real. One that needs
 * finer steps, or the enemy to be lured first, it can miss.
 */
export function roughSearch(
  trial: DodgeTrial,
  inputChoices: readonly Input[],
  runSpeed: number,
  budget: number,
): InputHold[] | 'none' | 'unknown' {
  const { game } = trial;
  const hold = scaledTicks(game, ROUGH_HOLD);
  const cell = Math.max((runSpeed * hold * CELL_SHARE) / game.definition.ticksPerSecond, MIN_CELL_SIZE);
  let survivors: Survivor[] = [{ saved: trial.save(), inputs: undefined, age: Infinity, isDodging: false }];
  let spent = 0;
  while (survivors.length > 0) {
    const next = new Map<string, Survivor>();
    for (const { saved, inputs: before, age: last, isDodging: wasDodging } of survivors) {
      for (const input of inputChoices) {
        if (spent >= budget) return 'unknown';
        trial.rewind(saved);
        const status = trial.hold(input, hold);
        spent += trial.tick - saved.tick;
        const inputs = { input, before };
        if (status === 'clear') return movesOf(inputs, hold);
        if (status === 'hit') continue;
        const { x, y, vy, dodging, states } = game.hero;
        const isDodging = dodging ?? false;
        // Where a game does not say whether he is dodging, his states may tell.
        const activity = dodging ?? states;
        const isTopDown = game.perspective === 'top-down';
        const age = isDodging === wasDodging ? last + 1 : 0;
        const key = `${[Math.round(x / cell), Math.round(y / cell), isTopDown ? 0 : Math.sign(vy), activity]}`;
        const rival = next.get(key);
        // A fresher dodge has more to run, and an older one is sooner ready again.
        if (!rival || (isDodging ? age < rival.age : age > rival.age))
          next.set(key, { saved: trial.save(), inputs, age, isDodging });
      }
    }
    // Once the hazards are gone, one who is waiting them out is all that is needed.
    const all = [...next.values()];
    const waiter = all.find(({ saved }) => saved.calmTicks > 0 && survivesIdle(trial, saved));
    if (waiter) return movesOf(waiter.inputs, hold);
    survivors = all;
  }
  return 'none';
}

function survivesIdle(trial: DodgeTrial, from: TrialSnapshot): boolean {
  trial.rewind(from);
  return trial.hold(NO_INPUT, Infinity) === 'clear';
}

function movesOf(last: InputChain | undefined, ticks: number): InputHold[] {
  const moves: InputHold[] = [];
  for (let inputs = last; inputs; inputs = inputs.before)
    if (moves.length > 0 || inputs.input !== NO_INPUT) moves.push({ input: inputs.input, ticks });
  return moves.reverse();
}
