// Bots play the hero, so that fights can be tested without a player. This file lists the built-in bots, and finds a bot
// by its name.
import { inArgument, mapValues, nearestNames, refuse, show, unknownName } from '../../core/index.js';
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
import { counted } from '../text.js';
import { plannerBot } from './planner.js';
import { masherBot, randomBot } from './simple.js';
import { SKILLS } from './skills.js';
import { teamBot } from './team.js';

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

/**
 * How to give a bot to a tool: as the name of a built-in or declared bot, or as `{ name, start }`. In a scene with several
 * heroes, each hero gets a copy of that bot. To give each his own, join their names with `+`, or give a list.
 */
export type BotChoice<Running extends RunningGame> =
  BotName | (string & {}) | GameBotConfig<Running> | readonly (BotName | (string & {}) | GameBotConfig<Running>)[];

/** Goes between the names of the bots of several heroes. */
export const BOT_SEPARATOR = '+';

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
 * a bot plays depends only on the fight and its seed. In a world with several heroes, it plays them all.
 */
export const bots = Object.freeze(mapValues(makers, (start) => teamBot([start]))) as unknown as Readonly<
  Record<BotName, BotMaker>
>;

/**
 * Makes a bot for one world from a built-in bot, one that the scene declares, or one for each of its heroes. The bot returns
 * one input for all the heroes, in which the second hero's `jump` is `2:jump`.
 *
 * @example
 * ```ts
 * import { startBot } from 'foekit/lab';
 * import { duel } from 'foekit/scenes';
 *
 * const world = await duel.start();
 * const bot = startBot(world, 'masher');
 * for (let tick = 0; tick < 60; tick++) world.step(bot(world));
 * ```
 */
export function startBot(world: World, bot: BotChoice<World>): Bot {
  const game = world as unknown as LiveGame | undefined;
  if (!game?.staging) return inArgument.wrong(world, 'startBot', 'a world that a scene has started');
  return resolveBot(bot, game.definition).start(game) as unknown as Bot;
}

export function isBuiltInBot(name: string): name is BotName {
  return Object.hasOwn(makers, name);
}

/** The names of the built-in bots, and then of those that the game declares. */
export function botNamesOf(game: GameSpec): string[] {
  return [...BUILT_IN_BOTS, ...game.bots.map(({ name }) => name)];
}

/** Makes the bot that plays all of a game's heroes from a `BotChoice`. It throws if a bot is unknown. */
export function resolveBot(given: unknown, game: GameSpec): LiveBotConfig {
  const members = splitBots(given, game).map((each) => resolveOneBot(each, game));
  const heroes = game.heroes?.length ?? 1;
  const name = members.map((each) => each.name).join(BOT_SEPARATOR);
  if (members.length !== 1 && members.length !== heroes) {
    const advice = heroes > 1 ? 'Give one bot for each hero, or one for them all.' : 'Give one bot.';
    const has = `${heroes} ${heroes > 1 ? 'heroes' : 'hero'}`;
    refuse(
      'argument',
      game.name,
      `${show(name)} names ${counted(members.length, 'bot')}, but it has ${has}. ${advice}`,
    );
  }
  return heroes === 1 ? members[0] : { name, start: teamBot(members.map(({ start }) => start)) };
}

/** The bots in a `BotChoice`. A declared bot may have a `+` in its own name, so the longest name that fits is taken. */
function splitBots(given: unknown, game: GameSpec): readonly unknown[] {
  if (typeof given !== 'string') return Array.isArray(given) ? given : [given];
  const [declared] = game.bots
    .map(({ name }) => name)
    .filter((name) => given === name || given.startsWith(name + BOT_SEPARATOR))
    .sort((a, b) => b.length - a.length);
  const first = declared ?? given.split(BOT_SEPARATOR)[0];
  return first === given ? [given] : [first, ...splitBots(given.slice(first.length + 1), game)];
}

function resolveOneBot(given: unknown, game: GameSpec): LiveBotConfig {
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
