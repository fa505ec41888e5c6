import type { Input, World } from '../../world/index.js';
import { masherBot } from './masher.js';
import { plannerBot } from './planner.js';
import { randomBot } from './random.js';

/** Says what to hold on a world's next tick. Ask it once before each step. It never changes the world. */
export type Bot = (world: World) => Input;

/** The makers of the bots, by name, from the weakest up. A bot's play follows from its world's seed. */
export const bots: Readonly<Record<string, (world: World) => Bot>> = Object.freeze({
  idle: () => () => ({}),
  random: randomBot,
  masher: masherBot,
  novice: plannerBot({ reaction: 24, replanEvery: 12, plans: 4, horizon: 24, slipChance: 0.1 }),
  average: plannerBot({ reaction: 18, replanEvery: 12, plans: 6, horizon: 30, slipChance: 0.05 }),
  expert: plannerBot({ reaction: 12, replanEvery: 6, plans: 16, horizon: 36, slipChance: 0.02 }),
});
