// Bots play the hero, so that fights can be tested without a player. This file lists the built-in bots, and finds a bot
// by its name.
import { inArgument, nearestNames, refuse, show, unknownName } from '../../core/index.js';
import {
  BUILT_IN_BOTS,
  checkedBot,
  type GameBot,
  type GameBotConfig,
  type GameSpec,
  type Input,
  type LiveGame,
  type RunningGame,
} from '../../game/internal.js';
import type { World } from '../../world/index.js';
import { plannerBot } from './planner.js';
import { masherBot, randomBot } from './simple.js';
import { SKILLS } from './skills.js';

/** Returns the controls to hold on a world's next tick. Call it once before each step. It never changes the world. */
export type Bot = (world: World) => Input;

/** The name of a built-in bot. */
export type BotName = 'idle' | 'random' | 'masher' | 'novice' | 'average' | 'expert';

/** A bot of your own, for `playtest` and `tune`. */
export interface BotConfig {
  /** The bot's name in the result. */
  readonly name: string;
  /** Makes the bot for one fight. */
  readonly start: (world: World) => Bot;
}

/** Makes a built-in bot for one fight. */
export interface BotMaker {
  /**
   * Makes a bot for a game of your own. Await each input that it returns: the input is a promise when the game had to
   * be restarted to rewind it.
   */
  <Running extends RunningGame>(game: Running): GameBot<Running>;
  /** Makes a bot for a world. It returns each input at once. */
  (world: World): Bot;
}

/** How to give a bot to a tool: as the name of a built-in or declared bot, or as `{ name, start }`. */
export type BotChoice<Running extends RunningGame> = BotName | (string & {}) | GameBotConfig<Running>;

export type LiveBotConfig = GameBotConfig<LiveGame>;

const makers: Readonly<Record<BotName, LiveBotConfig['start']>> = Object.freeze({
  idle: () => () => ({}),
  random: randomBot,
  masher: masherBot,
  novice: plannerBot(SKILLS.novice),
  average: plannerBot(SKILLS.average),
  expert: plannerBot(SKILLS.expert),
});

/**
 * The built-in bots by name, from the weakest to the strongest. Call one with a fight to get a bot for that fight. How
 * a bot plays depends only on the fight and its seed.
 */
export const bots = makers as unknown as Readonly<Record<BotName, BotMaker>>;

export function isBuiltInBot(name: string): name is BotName {
  return Object.hasOwn(makers, name);
}

/** The names of the built-in bots, and then of those that the game declares. */
export function botNamesOf(game: GameSpec): string[] {
  return [...BUILT_IN_BOTS, ...game.bots.map(({ name }) => name)];
}

/** Finds a bot by its name, or checks a `{ name, start }` config. It throws if the bot is unknown. */
export function resolveBot(given: unknown, game: GameSpec): LiveBotConfig {
  if (typeof given === 'object') return checkedBot(given, inArgument, `${game.name} › bot`);
  if (typeof given !== 'string')
    return inArgument.wrong(given, `${game.name} › bot`, "a bot's name, or { name, start }");
  if (isBuiltInBot(given)) return { name: given, start: makers[given] };
  const declared = game.bots.find(({ name }) => name === given) as LiveBotConfig | undefined;
  if (declared) return declared;
  const names = botNamesOf(game);
  const isTypo = nearestNames(given, names).length > 0;
  const problem = isTypo ? unknownName('bot', given, names) : `no bot ${show(given)}. Use one of ${names.join(', ')}.`;
  return refuse('argument', game.name, problem);
}
