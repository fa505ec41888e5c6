// The numbers that make one planning bot better than another.
import type { LiveGame } from '../../game/internal.js';
import { scaledTicks } from '../game-queries.js';

/** How well a planning bot plays. Times are in ticks. */
export interface Skill {
  /** The bot sees the fight as it was this many ticks ago. */
  readonly reaction: number;
  /** The standard deviation of the error with which the bot times a plan. */
  readonly timingNoise: number;
  /** The standard deviation of the error with which the bot points, in tiles along each axis. */
  readonly aimNoise: number;
  readonly replanEvery: number;
  /** How many plans it compares each time. It compares fewer if some are longer than the horizon. */
  readonly plans: number;
  /** The length of an ordinary plan. */
  readonly horizon: number;
  /** The chance that it has a lapse, in which it keeps holding the same buttons for a while instead of planning. */
  readonly lapseChance: number;
}

/** The skills of the built-in bots, at 60 ticks a second. */
export const SKILLS = {
  novice: { reaction: 24, timingNoise: 4, aimNoise: 0.6, replanEvery: 12, plans: 4, horizon: 24, lapseChance: 0.06 },
  average: {
    reaction: 18,
    timingNoise: 2.5,
    aimNoise: 0.35,
    replanEvery: 12,
    plans: 6,
    horizon: 30,
    lapseChance: 0.03,
  },
  expert: { reaction: 12, timingNoise: 1.2, aimNoise: 0.15, replanEvery: 6, plans: 14, horizon: 36, lapseChance: 0.02 },
} as const satisfies Record<string, Skill>;

/** Converts a skill's times to a game's own tick rate. */
export function scaledSkill(game: LiveGame, skill: Skill): Skill {
  return {
    ...skill,
    reaction: scaledTicks(game, skill.reaction),
    timingNoise: (skill.timingNoise * game.definition.ticksPerSecond) / 60,
    replanEvery: scaledTicks(game, skill.replanEvery),
    horizon: scaledTicks(game, skill.horizon),
  };
}
