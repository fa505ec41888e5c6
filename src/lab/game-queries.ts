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

/** Every hero of a fight. */
export function heroesIn({ heroes, hero }: LiveGame): readonly LiveGameActor[] {
  return heroes ?? [hero];
}

export function isHeroId(game: LiveGame, id: number): boolean {
  return heroesIn(game).some((hero) => hero.id === id);
}

/** The projectiles that are not on the hero's team. */
export function hostileShotsIn({ actors, hero }: Pick<LiveGame, 'actors' | 'hero'>): LiveGameActor[] {
  return actors.filter(({ projectile, team }) => projectile && team !== hero.team);
}

/** The living creatures that are not on the hero's team. */
export function enemiesIn({ actors, hero }: LiveGame): LiveGameActor[] {
  return actors.filter(({ team, health, projectile }) => team !== hero.team && health > 0 && !projectile);
}

/** The outermost owner of a part. Any other actor is a whole by itself. */
export function wholeOf(actor: LiveGameActor): LiveGameActor {
  const { owner } = actor;
  return owner ? wholeOf(owner) : actor;
}

/** The id of the whole that an actor belongs to. An actor that has left the game keeps its own id. */
export function wholeIdOf(game: LiveGame, id: number): number {
  const actor = game.actor(id);
  return actor ? wholeOf(actor).id : id;
}

/** Whether the actor with an id is a given enemy, or one of that enemy's parts. */
export function belongsTo(game: LiveGame, id: number, enemyId: number): boolean {
  return id === enemyId || wholeIdOf(game, id) === enemyId;
}

/** An actor, followed by its living parts. It is empty if the actor has left the game. */
export function withParts(game: LiveGame, id: number): readonly LiveGameActor[] {
  if (game.staging) return game.staging.withParts(id);
  const actor = game.actor(id);
  return actor ? [actor] : [];
}

/** Whether an enemy or any of its parts has finished winding up, and is making its attack. */
export function isStriking(game: LiveGame, enemyId: number): boolean {
  return withParts(game, enemyId).some(({ attack, telegraph }) => attack !== undefined && telegraph === undefined);
}

/** An actor to strike, and the place to make for. */
export interface Target extends Point {
  readonly actor: LiveGameActor;
}

/** Those of an enemy and its parts that can be hurt at present. If none can, the hero waits at the enemy itself. */
export function targetsOn(game: LiveGame, enemy: LiveGameActor): Target[] {
  const all = withParts(game, enemy.id);
  const itself = [{ actor: enemy, x: enemy.x, y: enemy.y }];
  if (!game.staging) return itself;
  const targets = all.flatMap((actor) => {
    const spot = game.staging?.weakSpotOf(actor.id);
    return spot ? [{ actor, ...spot }] : [];
  });
  return targets.length > 0 ? targets : itself;
}

/** The one of `targetsOn` that is nearest to the hero. */
export function nearestTargetOn(game: LiveGame, enemy: LiveGameActor): Target {
  const { hero } = game;
  return targetsOn(game, enemy).reduce((a, b) => (distanceBetween(hero, b) < distanceBetween(hero, a) ? b : a));
}

/** What an actor is visibly winding up: its telegraph, or else a ground marker or a warning line before any attack. */
export function tellOf(actor: LiveGameActor): string | undefined {
  return actor.telegraph ?? (actor.attack === undefined ? actor.warning : undefined);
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
