// What every search of one `dodge` job is judged by, worked out from the options and from the hero's abilities.
import { type Input, type LiveGame, runCoroutine } from '../../game/internal.js';
import { Tile } from '../../level/index.js';
import { discoverAbilities, type HeroAbilities, inputOf } from '../abilities.js';
import { NO_INPUT } from '../moves.js';
import { hasLadder } from '../surfaces.js';
import { Effort } from './effort.js';
import type { CheckedDodgeOptions } from './options.js';
import { RandomSearch } from './random-search.js';
import type { TrialRules } from './trial.js';

/** Times and budgets are in ticks. */
export interface SearchSettings {
  readonly abilities: HeroAbilities;
  readonly without: readonly string[];
  /** The combinations of controls that the exact search holds. The first is `NO_INPUT`. */
  readonly choices: readonly Input[];
  /** How long the hero must wait before he acts. */
  readonly reaction: number;
  /** On how many ticks in a row the hero must be able to begin an escape. It is at least 1. */
  readonly window: number;
  /** How many ticks the exact search may play. */
  readonly budget: number;
  /** How many ticks the random search may play before an attack is said to have no escape. */
  readonly randomBudget: number;
  readonly rules: TrialRules;
  readonly effort: Effort;
  readonly search: RandomSearch;
}

const DEFAULT_BUDGET = 1e6;
/** The random search's default budget. It is less in a slow game, but never below the least. */
const RANDOM_BUDGET = { usual: 120_000, least: 24_000 } as const;

export async function searchSettingsFor(
  game: LiveGame,
  { reaction, minWindow, without, budget }: CheckedDodgeOptions,
  signal: AbortSignal | undefined,
): Promise<SearchSettings> {
  const abilities = await runCoroutine(discoverAbilities(game));
  const effort = new Effort(game, signal);
  const ticksIn = (seconds: number): number => Math.ceil(seconds * game.definition.ticksPerSecond - 1e-9);
  return {
    abilities,
    without,
    choices: listInputChoices(game, abilities, without),
    reaction: ticksIn(reaction),
    window: Math.max(ticksIn(minWindow), 1),
    budget: budget ?? Math.ceil(DEFAULT_BUDGET / (game.verifier?.searchCost ?? 1)),
    randomBudget: budget ?? Math.max(RANDOM_BUDGET.usual / effort.tickCost, RANDOM_BUDGET.least),
    rules: { strikes: abilities.attacks, effort },
    effort,
    search: new RandomSearch(game, abilities, without, effort),
  };
}

/**
 * The first tick after a sign at which the hero may begin an escape. An escape's window must end at the reaction time or
 * later, so it may open a little before.
 */
export function earliestStart({ reaction, window }: Pick<SearchSettings, 'reaction' | 'window'>): number {
  return Math.max(reaction - window + 1, 0);
}

/**
 * Lists the inputs of the exact search: each way of steering, alone and with each button that moves or guards the hero.
 * In a level with a ladder, he can also climb. The random search tries the other buttons.
 */
function listInputChoices(game: LiveGame, abilities: HeroAbilities, without: readonly string[]): Input[] {
  const { steering, moves, modifiers, attacks, areAttacksGuessed } = abilities;
  const mayDrop = game.perspective === 'side' && modifiers.includes('down');
  const drops = mayDrop && (hasThinFloors(game) ?? true);
  const climbs = hasLadder(game)
    ? [abilities.climb?.up, abilities.climb?.down].filter((control) => control !== undefined)
    : [];
  // In a game of the user's own, a button that seems to do nothing may be a block or a parry.
  const buttons = game.staging ? moves : [...moves, ...modifiers, ...(areAttacksGuessed ? attacks : [])];
  const choices = [
    ...steering,
    ...climbs.filter((control) => !buttons.includes(control)).map((control) => [control]),
    ...buttons.flatMap((button) =>
      [...steering, ...(drops && button !== 'down' ? [['down']] : [])].map((held) => [...held, button]),
    ),
  ];
  const allowed = choices.filter((held) => held.length > 0 && !held.some((control) => without.includes(control)));
  return [NO_INPUT, ...allowed.map(inputOf)];
}

/** Whether the level has any floor that the hero could drop through. It is undefined if the game gives no tiles. */
function hasThinFloors(game: LiveGame): boolean | undefined {
  const { level } = game;
  return (
    level && (level.tiles.includes(Tile.oneWay) || hasLadder(game) || !!level.platforms?.some(({ solid }) => !solid))
  );
}
