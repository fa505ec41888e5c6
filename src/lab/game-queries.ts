// Small questions that several tools ask about a game: its tick rate, its health scale and its actors.
import { distanceBetween } from '../body/index.js';
import { isFoe, type LiveGame, type LiveGameActor } from '../game/internal.js';
import type { Point } from '../level/index.js';

/** The lab's own durations are written in ticks at this rate. */
const DEFAULT_TICK_RATE = 60;

/** Converts a number of ticks at 60 a second to the game's own tick rate. The result is at least 1. */
export function scaledTicks({ definition }: Pick<LiveGame, 'definition'>, ticks: number): number {
  return Math.max(Math.round((ticks * definition.ticksPerSecond) / DEFAULT_TICK_RATE), 1);
}

/** The tick rate at which a result was measured. A scene's result leaves the rate out, as it is always 60. */
export function tickRateOf({ ticksPerSecond = DEFAULT_TICK_RATE }: { readonly ticksPerSecond?: number }): number {
  return ticksPerSecond;
}

/** A share of `maxHealth`. It is rounded up if the game seems to count health in whole points. */
export function healthAt(maxHealth: number, share: number): number {
  return Number.isInteger(maxHealth) && maxHealth > 1 ? Math.ceil(maxHealth * share) : maxHealth * share;
}

/** The projectiles that are not on the hero's team. */
export function hostileShotsIn({ actors, hero }: Pick<LiveGame, 'actors' | 'hero'>): LiveGameActor[] {
  return actors.filter(({ projectile, team }) => projectile && team !== hero.team);
}

/** The living creatures that are not on the hero's team. */
export function enemiesIn({ actors, hero }: LiveGame): LiveGameActor[] {
  return actors.filter(({ team, health, projectile }) => team !== hero.team && health > 0 && !projectile);
}

/** The total health of the living foes. */
export function livingFoeHealth({ actors }: Pick<LiveGame, 'actors'>): number {
  return actors.filter(isFoe).reduce((sum, { health }) => sum + health, 0);
}

/** The distance between two points, in tiles. In side view it is measured along the ground. */
export function groundDistance({ perspective }: LiveGame, a: Point, b: Point): number {
  return perspective === 'top-down' ? distanceBetween(a, b) : Math.abs(a.x - b.x);
}

/** The hero's health, as a bot should count it. A hero who has been grabbed is about to be thrown, so he counts as hurt. */
export function expectedHealth({ hero }: LiveGame): number {
  return hero.heldBy ? hero.health - 1 : hero.health;
}
