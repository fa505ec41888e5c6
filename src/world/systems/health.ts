// Health, death and removal.
import { toFlicks } from '../../core/index.js';
import { isHero, ownerOf, partsOf, wholeOf } from '../state/relations.js';
import { type ActorState, combatOf, type Origin, type WorldState } from '../state/state.js';
import type { Hit } from '../types.js';
import { emitEffect, markHurt, sendEvent, trace } from './events.js';
import { deferError, postpone, runKindRule } from './hooks.js';

/** How long a dead creature stays in the world, unless it is a boss, a hero or a part. */
const CORPSE_TIME = toFlicks(5);

export function setHealth(actor: ActorState, health: number, hit?: Hit): void {
  const before = actor.health;
  actor.rawHealth = Math.min(Math.max(health, 0), actor.maxHealth);
  if (actor.health < before) markHurt(actor);
  if ((before === 0) !== (actor.health === 0)) actor.world.actorList.changedLives.push(actor);
  if (before === 0 && actor.health > 0) expireIn(actor, actor.stats.lifetime);
  if (before === 0 || actor.health > 0) return;
  if (actor.spec.isProjectile) breakProjectile(actor, hit);
  else die(actor, hit);
}

function die(creature: ActorState, hit: Hit | undefined): void {
  const { world, spec } = creature;
  emitEffect(world, 'death', spec.name, creature);
  const owner = ownerOf(creature);
  if (!spec.boss && !isHero(creature) && !owner && !world.host?.keepsDead)
    creature.expiresIn = Math.min(creature.expiresIn, CORPSE_TIME);
  runKindRule(creature, 'die', hit);
  if (!creature.extras?.combat) return;
  // Its `die` rule may have given it a second life.
  if (creature.health === 0) for (const part of partsOf(creature)) setHealth(part, 0);
  if (owner?.isAlive()) sendEvent(owner, 'partDestroyed', combatOf(creature).partName);
}

export function breakProjectile(projectile: ActorState, hit?: Hit): void {
  if (projectile.expiresIn > 0) {
    emitEffect(projectile.world, 'break', projectile.kind, projectile);
    endFlight(projectile, hit);
  }
  expireIn(projectile, 0);
}

/** Runs a projectile's `die` rule after this tick's hits. A projectile that has stuck ran that rule as it stuck. */
export function endFlight(projectile: ActorState, hit?: Hit): void {
  const { world, spec, extras, origin } = projectile;
  if (spec.isProjectile && spec.rules.die && !extras?.stuck)
    postpone(world, runDie.bind(undefined, projectile, origin, hit));
}

function runDie(projectile: ActorState, origin: Origin, hit: Hit | undefined): void {
  // In the meantime a change of level may have removed the projectile, or a defence may have reflected it.
  if (projectile.world.actor(projectile.id) === projectile && projectile.origin === origin)
    runKindRule(projectile, 'die', hit);
}

/** With 0, the actor is removed at the end of this tick. */
export function expireIn(actor: ActorState, flicks: number): void {
  const { actorList } = actor.world;
  if ((flicks === 0) !== (actor.expiresIn === 0)) actorList.changedLives.push(actor);
  actor.expiresIn = flicks;
  if (flicks === 0) actorList.mayHaveExpired = true;
}

export function removeExpired(world: WorldState): void {
  const expired = new Set(world.actors.filter((actor) => actor.expiresIn === 0));
  for (const actor of expired) if (actor.extras?.combat) for (const part of partsOf(actor)) expired.add(part);
  world.actorList.mayHaveExpired = false;
  for (const actor of expired) {
    try {
      actor.brain?.stop();
    } catch (error) {
      deferError(world, error);
    }
    trace(actor, { event: 'remove', name: actor.kind });
  }
  world.actorList.replaceAll(world.actors.filter((actor) => !expired.has(actor)));
  if (world.host) for (const actor of expired) world.host.onRemoved(actor);
}

/** Removes every actor at once, apart from the heroes, `kept`, and the parts of those. */
export function removeOthers(world: WorldState, kept?: ActorState): void {
  const keptWhole = kept && wholeOf(kept);
  for (const actor of world.actors) {
    const whole = wholeOf(actor);
    if (!isHero(whole) && whole !== keptWhole) expireIn(actor, 0);
  }
  removeExpired(world);
}

export function hasLivingFoe({ actorList, hero }: WorldState): boolean {
  for (const actor of actorList.targetsOf(hero.team).members)
    if (!actor.spec.isProjectile && actor.isAlive()) return true;
  return false;
}

export function hasLivingHero({ actors, heroCount }: WorldState): boolean {
  for (let i = 0; i < heroCount; i++) if (actors[i].health > 0) return true;
  return false;
}
