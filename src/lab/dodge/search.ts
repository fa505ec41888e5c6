// The two searches for inputs that get the hero through a trial unhurt: an exact one, and a rough one for when that
// costs too much.
import type { Input, LiveGame } from '../../game/internal.js';
import { scaledTicks } from '../game-queries.js';
import { type DodgeTrial, type InputHold, NO_INPUT, type TrialSnapshot } from './trial.js';

/** What every case is judged by. Times and budgets are in ticks. */
export interface SearchSettings {
  /** The combinations of controls that the hero may hold. The first is `NO_INPUT`. */
  readonly choices: readonly Input[];
  readonly runSpeed: number;
  /** How long the hero must wait before he acts. */
  readonly reaction: number;
  /** How many ticks the exact search may play. */
  readonly budget: number;
  /** How many ticks the rough search may play. */
  readonly roughBudget: number;
}

/** The moves that escape, or `none` if the search tried everything, or `unknown` if it ran out of its budget. */
type SearchResult = InputHold[] | 'none' | 'unknown';

/**
 * The numbers of ticks for which the exact search holds an input. The long hold is first, so that escapes tend to be
 * simple.
 */
export function holdLengths(game: LiveGame): number[] {
  return [...new Set([12, 3].map((ticks) => scaledTicks(game, ticks)))];
}

/**
 * The exact search, which is depth-first. It remembers states that have no escape, so later searches of the same trial
 * skip them.
 */
export class EscapeSearch {
  /** How many ticks have been played, in all the searches together. */
  spent = 0;
  private limit = 0;
  private readonly holds: readonly number[];
  private readonly deadEnds = new Set<number>();

  /** The first of the `choices` must be `NO_INPUT`. */
  constructor(
    private readonly trial: DodgeTrial,
    private readonly choices: readonly Input[],
  ) {
    this.holds = holdLengths(trial.game);
  }

  /** Searches from the trial's present tick, and plays about `budget` ticks at most. */
  find(budget: number): SearchResult {
    this.limit = this.spent + budget;
    const moves = this.explore(0);
    if (!moves) return this.spent >= this.limit ? 'unknown' : 'none';
    while (moves.at(-1)?.input === NO_INPUT) moves.pop();
    return moves;
  }

  private explore(depth: number): InputHold[] | undefined {
    const { trial } = this;
    const key = trial.key();
    if (key !== undefined && this.deadEnds.has(key)) return undefined;
    const here = trial.save();
    // Beginning with no input is only a later reaction, so it is tried last.
    const choices = depth === 0 ? [...this.choices.slice(1), NO_INPUT] : this.choices;
    for (const ticks of this.holds) {
      for (const input of choices) {
        if (this.spent >= this.limit) return undefined;
        trial.rewind(here);
        const status = trial.hold(input, ticks);
        this.spent += trial.tick - here.tick;
        const rest = status === 'going' ? this.explore(depth + 1) : status === 'clear' ? [] : undefined;
        if (rest) return [{ input, ticks }, ...rest];
      }
    }
    if (key !== undefined && this.spent < this.limit) this.deadEnds.add(key);
    return undefined;
  }
}

/** For how many ticks, at 60 a second, the rough search holds each input. */
export const ROUGH_HOLD = 6;
/**
 * The size of a grid cell, as a share of the distance that the hero runs in one hold. In a larger cell, a diagonal step
 * might not leave it.
 */
const CELL_SHARE = 0.7;
const MIN_CELL_SIZE = 0.1;

/** A state that the hero has reached unhurt, and the inputs that led there. */
interface Survivor {
  readonly saved: TrialSnapshot;
  readonly inputs: InputChain | undefined;
  /** How many holds ago `isDodging` last changed. It is infinite if the hero has never dodged. */
  readonly age: number;
  readonly isDodging: boolean;
}

type InputChain = { readonly input: Input; readonly before: InputChain | undefined };

/**
 * The rough search, which is breadth-first. After each hold it keeps one survivor for each cell of a grid, so its cost
 * depends only on the size of the room and the length of the attack. An escape that it finds is real. It can miss an
 * escape that needs finer steps, or that needs the enemy to be lured first.
 */
export function roughSearch(trial: DodgeTrial, { choices, runSpeed, roughBudget }: SearchSettings): SearchResult {
  const { game } = trial;
  const hold = scaledTicks(game, ROUGH_HOLD);
  const cell = Math.max((runSpeed * hold * CELL_SHARE) / game.definition.ticksPerSecond, MIN_CELL_SIZE);
  let survivors: Survivor[] = [{ saved: trial.save(), inputs: undefined, age: Infinity, isDodging: false }];
  let spent = 0;
  while (survivors.length > 0) {
    const next = new Map<string, Survivor>();
    for (const { saved, inputs: before, age: last, isDodging: wasDodging } of survivors) {
      for (const input of choices) {
        if (spent >= roughBudget) return 'unknown';
        trial.rewind(saved);
        const status = trial.hold(input, hold);
        spent += trial.tick - saved.tick;
        const inputs = { input, before };
        if (status === 'clear') return movesOf(inputs, hold);
        if (status === 'hit') continue;
        const { x, y, vy, dodging, states } = game.hero;
        const isDodging = dodging ?? false;
        // If a game does not say whether the hero is dodging, his states may show it.
        const activity = dodging ?? states;
        const isTopDown = game.perspective === 'top-down';
        const age = isDodging === wasDodging ? last + 1 : 0;
        const key = `${[Math.round(x / cell), Math.round(y / cell), isTopDown ? 0 : Math.sign(vy), activity]}`;
        const rival = next.get(key);
        // While dodging, a newer dodge is better, as it lasts longer. Otherwise an older one is better, as its cooldown
        // ends sooner.
        if (!rival || (isDodging ? age < rival.age : age > rival.age))
          next.set(key, { saved: trial.save(), inputs, age, isDodging });
      }
    }
    // Once the hazards are gone, it is enough that one survivor stays unhurt by doing nothing.
    const all = [...next.values()];
    const waiter = all.find(({ saved }) => saved.calmTicks > 0 && trial.play(saved, []) === 'clear');
    if (waiter) return movesOf(waiter.inputs, hold);
    survivors = all;
  }
  return 'none';
}

function movesOf(last: InputChain | undefined, ticks: number): InputHold[] {
  const moves: InputHold[] = [];
  for (let inputs = last; inputs; inputs = inputs.before)
    if (moves.length > 0 || inputs.input !== NO_INPUT) moves.push({ input: inputs.input, ticks });
  return moves.reverse();
}
