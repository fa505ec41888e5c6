// Grabs: one creature holds another for a while, and then throws it.
import { getOwn } from '../../core/index.js';
import { sweepBox } from '../../level/internal.js';
import type { GrabStats } from '../definitions/shapes.js';
import type { OpenHitbox } from '../state/fields.js';
import { isCarried } from '../state/relations.js';
import { type ActorState, changeCombat, combatOf } from '../state/state.js';
import { landHit } from './damage.js';
import { emitEffect, holdingEvents, sendEvent } from './events.js';
import { boxAround, gravityOn } from './motion.js';
import { frontOf, middleOfActor, offsetFrom } from './shapes.js';

/** The creature that an actor is holding. */
export function victimOf(holder: ActorState): ActorState | undefined {
  const { grab } = combatOf(holder);
  const victim = grab ? holder.world.actor(grab.victim) : undefined;
  return victim && combatOf(victim).heldBy === holder.id ? victim : undefined;
}

export function holderOf(victim: ActorState): ActorState | undefined {
  const { heldBy } = combatOf(victim);
  const holder = heldBy === 0 ? undefined : victim.world.actor(heldBy);
  return holder && victimOf(holder) === victim ? holder : undefined;
}

/** An actor holds one creature at a time, and two that grab each other in one tick do not hold each other. */
export function canGrab(holder: ActorState, victim: ActorState): boolean {
  const isFree = !victim.spec.isProjectile && !isCarried(victim) && !victim.mount;
  return isFree && !combatOf(holder).grab && combatOf(holder).heldBy === 0;
}

export function startGrab(holder: ActorState, victim: ActorState, { name, attack }: OpenHitbox, grab: GrabStats): void {
  const until = holder.ensureExtras().clock + grab.time;
  changeCombat(holder, { grab: { victim: victim.id, hitbox: name, attack, until } });
  changeCombat(victim, { heldBy: holder.id });
  victim.ensureExtras().climbing = false;
  restrain(victim);
  emitEffect(holder.world, 'visual', 'grabbed', victim);
  sendEvent(victim, 'held', holder.id);
  sendEvent(holder, 'grabbed', victim.id);
}

/** Lets go of whatever an actor is holding, with no throw. */
export function releaseVictim(holder: ActorState): void {
  const victim = victimOf(holder);
  if (victim) changeCombat(victim, { heldBy: 0 });
  if (combatOf(holder).grab) changeCombat(holder, { grab: null });
}

/** Makes whoever is holding a creature let go of it. */
export function freeFromGrab(victim: ActorState): void {
  const holder = holderOf(victim);
  if (holder) releaseVictim(holder);
}

export function throwVictim(holder: ActorState): void {
  const [victim, stats, { grab }] = [victimOf(holder), statsOfGrab(holder), combatOf(holder)];
  releaseVictim(holder);
  if (!victim || !stats || !grab) return;
  const { world } = holder;
  const direction = frontOf(holder);
  const { dodging } = victim;
  holdingEvents(world, () => {
    // Nothing protects from the throw, not even the invulnerability that the grab itself gave.
    victim.invulnerableFor = 0;
    victim.dodging = false;
    landHit(victim, {
      attack: grab.attack,
      attacker: holder,
      damage: stats.damage,
      tags: ['throw'],
      direction,
      ignoresDefences: true,
    });
    victim.dodging = dodging;
    world.motion.knockBack(victim, direction, stats.speed);
    if (falls(victim)) Object.assign(victim, { vy: -stats.lift, onFloor: false });
    emitEffect(world, 'visual', 'thrown', victim);
    sendEvent(holder, 'threw', victim.id);
  });
}

/** Runs after motion, for the actors that have any combat state. It returns whether any of them is still held. */
export function stepGrabs(actors: readonly ActorState[]): boolean {
  actors.forEach(stepGrab);
  const held = actors.filter(holderOf);
  held.forEach(restrain);
  return held.length > 0;
}

/** A holder that is staggered, held or slain lets go. */
function stepGrab(actor: ActorState): void {
  const { grab, heldBy } = combatOf(actor);
  if (heldBy !== 0 && !holderOf(actor)) changeCombat(actor, { heldBy: 0 });
  if (!grab) return;
  const [victim, stats] = [victimOf(actor), statsOfGrab(actor)];
  if (!victim?.isAlive() || !stats || !actor.isAlive() || actor.staggered || holderOf(actor)) releaseVictim(actor);
  else if (actor.ensureExtras().clock >= grab.until) throwVictim(actor);
  else carry(actor, victim, stats);
}

function statsOfGrab(holder: ActorState): GrabStats | undefined {
  const { grab } = combatOf(holder);
  return grab ? getOwn(holder.stats.hitboxes, grab.hitbox)?.grab : undefined;
}

/** The victim slides toward the holder's grip, so it is never put in a wall or through one. */
function carry(holder: ActorState, victim: ActorState, stats: GrabStats): void {
  const { level, motion } = holder.world;
  const grip = offsetFrom(holder, middleOfActor(holder), frontOf(holder), stats);
  const middle = middleOfActor(victim);
  const box = boxAround(motion, victim, victim);
  const half = victim.depth / 2;
  const y = motion.hasGravity ? grip.y : Math.min(Math.max(grip.y, half), level.height - half);
  sweepBox(level, box, grip.x - middle.x, y - middle.y);
  victim.x = box.x;
  victim.y = box.y - motion.offsetToBottom(victim.depth);
  if (falls(victim)) victim.vy = 0;
  victim.onFloor = motion.isOnFloor(victim);
}

/**
 * A held creature is staggered until the next tick's motion, so its brain stops and it does no harm. As in any stagger,
 * it keeps the velocity that its brain has asked for, and goes on with that afterwards.
 */
function restrain(victim: ActorState): void {
  victim.staggeredFor = Math.max(victim.staggeredFor, 1);
  victim.knockbackX = victim.ensureExtras().knockbackY = 0;
  if (falls(victim)) victim.vy = 0;
}

/** For a creature that does not fall, `vy` is its brain's own choice, and nothing would ever undo a lift. */
function falls(creature: ActorState): boolean {
  return creature.world.motion.hasGravity && gravityOn(creature) !== 0;
}
