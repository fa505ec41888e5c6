import { inArgument, refuse, unknownName } from '../../core/index.js';
import type { Input, World } from '../../world/index.js';
import { masherBot } from './masher.js';
import { plannerBot } from './planner.js';
import { randomBot } from './random.js';

/** Says what to hold on a world's next tick. Ask it once before each step. It never changes the world. */
export type Bot = (world: World) => Input;

/** The name of a built-in bot. */
export type BotName = 'idle' | 'random' | 'masher' | 'novice' | 'average' | 'expert';

/** A bot of your own, for `playtest` and `tune`. */
export interface BotConfig {
  /** What the result calls it. */
  readonly name: string;
  /** Makes the bot for one fight. */
  readonly start: (world: World) => Bot;
}

/** The makers of the bots, by name, from the weakest up. A bot's play follows from its world's seed. */
export const bots: Readonly<Record<BotName, (world: World) => Bot>> = Object.freeze({
  idle: () => () => ({}),
  random: randomBot,
  masher: masherBot,
  novice: plannerBot({ reaction: 24, replanEvery: 12, plans: 4, horizon: 24, slipChance: 0.1 }),
  average: plannerBot({ reaction: 18, replanEvery: 12, plans: 6, horizon: 30, slipChance: 0.05 }),
  expert: plannerBot({ reaction: 12, replanEvery: 6, plans: 16, horizon: 36, slipChance: 0.02 }),
});

export function isBuiltIn(name: string): name is BotName {
  return Object.hasOwn(bots, name);
}

/** Checks a bot that is given by name or as a config. */
export function botFrom(given: BotName | BotConfig, place: string): BotConfig {
  if (typeof given === 'string')
    return isBuiltIn(given)
      ? { name: given, start: bots[given] }
      : refuse('argument', place, unknownName('bot', given, Object.keys(bots)));
  if (typeof given !== 'object') inArgument.wrong(given, `${place} › bot`, "a bot's name, or { name, start }");
  inArgument.record(given, `${place} › bot`, ['name', 'start']);
  inArgument.function(given.start, `${place} › bot › start`);
  if (isBuiltIn(inArgument.text(given.name, `${place} › bot › name`)))
    refuse('argument', `${place} › bot › name`, `"${given.name}" is a built-in bot. Give yours another name.`);
  return given;
}
