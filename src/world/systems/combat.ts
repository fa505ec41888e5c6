// Finds which hitboxes and bodies touch which victims, and deals the damage.
import type { Point } from '../../level/index.js';
import { crossingTime, firstOverlap, NEVER, touchTime } from '../../level/internal.js';
import type { OpenHitbox } from '../state/fields.js';
import { hasId, type IdList, withId } from '../state/id-list.js';
import type { ActorState, WorldState } from '../state/state.js';
import type { Load } from '../types.js';
import { emitEffect, sendEvent, trace } from './events.js';
import { breakProjectile, setHealth } from './health.js';
import { newHitbox, shapeOfHitbox } from './hitboxes.js';
import { limitSpeed } from './motion.js';

interface Contact {
  readonly attacker: ActorState;
  readonly victim: ActorState;
  /** Without a hitbox, it is the attacker's body that touches the victim. */
  readonly hitbox: OpenHitbox | undefined;
  /** When in this tick's moves they touch, from 0 to 1. */
  readonly time: number;
}

/** In tiles. The quick test of whether two bodies are too far apart to have met allows this much for rounding. */
const MARGIN = 0.01;

/** Every contact is found before any takes effect, so two actors can kill each other in one tick. */
export function resolveHits(world: WorldState): void {
  let contacts: Contact[] | undefined;
  for (const attacker of world.actors) {
    if (!isHarmful(attacker)) continue;
    const { isProjectile, pierces, friendlyFire } = attacker.spec;
    const stopsAtFirstBody = isProjectile && !pierces;
    let first: Contact | undefined;
    for (const victim of victimsNear(attacker, attacker.openHitboxes, friendlyFire ? undefined : attacker.team)) {
      if (victim.health === 0 || victim.dodging || (victim.invulnerable && !stopsAtFirstBody)) continue;
      if (friendlyFire && isSafeFromFriendlyFire(victim, attacker)) continue;
      const contact = contactBetween(attacker, victim);
      if (!contact) continue;
      if (!stopsAtFirstBody || contact.hitbox) {
        contacts ??= [];
        contacts.push(contact);
      } else if (!first || contact.time < first.time) first = contact;
    }
    if (!first) continue;
    contacts ??= [];
    contacts.push(first);
  }
  if (!contacts) return;
  const newLists = new Set<IdList>();
  for (const contact of contacts) applyContact(contact, newLists);
}

/** Whether an actor's hitboxes and body can hurt. A projectile still hurts on the tick in which it meets a wall. */
export function isHarmful(actor: ActorState): boolean {
  if (actor.openHitboxes.length === 0 && actor.stats.contactDamage === 0) return false;
  return (actor.health > 0 || actor.maxHealth === 0) && !actor.staggered && !actor.extras?.stuck;
}

export function canBeHit(actor: ActorState): boolean {
  return actor.health > 0 && !actor.dodging && !actor.invulnerable;
}

/** Hurts whatever is in a hitbox at this instant, without opening the hitbox. */
export function strike(attacker: ActorState, name: string): void {
  const hitbox = newHitbox(attacker, name);
  const { damage, force } = attacker.stats.hitboxes[name];
  const isInside = (victim: ActorState): boolean => hitboxTime(attacker, hitbox, victim) === 1;
  for (const victim of victimsNear(attacker, [hitbox], attacker.team, true).filter(isInside))
    hurt(victim, hitbox.attack, { damage, force }, attacker);
}

/**
 * Lands a hit, with its invulnerability, stagger, knockback and statuses. Returns false if the victim cannot be hit.
 *
 * @param time When in this tick's moves the hit lands, from 0 to 1. It decides the way that the victim is thrown.
 */
export function hurt(victim: ActorState, attack: string, load: Load, attacker?: ActorState, time = 1): boolean {
  const { world, stats } = victim;
  const { damage = 0, force = 1, inflicts = [] } = load;
  if (!canBeHit(victim) || world.outcome || !passesAttackFilter(world, attack, attacker)) return false;
  victim.invulnerableFor = stats.invulnerability;
  victim.staggeredFor = stats.stagger;
  const direction = attacker && world.motion.hitDirection(attacker, victim, time);
  if (direction && stats.knockback > 0) world.motion.knockBack(victim, direction, limitSpeed(stats.knockback * force));
  for (const status of inflicts) victim.afflict(status);
  dealDamage(victim, attack, victim.damageAfterArmour(damage), attacker, direction);
  return true;
}

/** Takes health, and tells both brains, the listeners and the game's drawing. Nothing protects the victim from this. */
export function dealDamage(
  victim: ActorState,
  attack: string,
  damage: number,
  attacker?: ActorState,
  direction?: Point,
): void {
  const { world } = victim;
  if (world.outcome || victim.health === 0) return;
  const source = attacker?.spec.isProjectile ? attacker.origin.shooter : (attacker?.id ?? 0);
  const hit = { attack, damage, attacker: attacker?.id ?? 0, source, victim: victim.id };
  emitEffect(world, 'hit', attack, victim, direction && { facing: direction.x < 0 ? -1 : 1 });
  setHealth(victim, victim.health - damage, hit);
  trace(victim, { event: 'hit', name: attack, health: victim.health, damage, attacker: hit.attacker });
  sendEvent(victim, 'hit', hit);
  if (attacker) sendEvent(attacker, 'struck', hit);
}

/**
 * While the lab studies one enemy, an attack lands only if it is not muted, and it comes from that enemy, from the hero,
 * from something that either has fired, or from code that names no attacker.
 */
export function passesAttackFilter(world: WorldState, attack: string, attacker: ActorState | undefined): boolean {
  const { attackFilter } = world.surroundings;
  if (!attackFilter) return true;
  if (attackFilter.muted.includes(attack)) return false;
  for (let each = attacker; each && each.id !== attackFilter.actor; each = world.actor(each.origin.shooter))
    if (each.origin.shooter === 0 || each.origin.shooter >= each.id) return each === world.hero;
  return true;
}

function applyContact({ attacker, victim, hitbox, time }: Contact, newLists: Set<IdList>): void {
  const { spec, origin, stats } = attacker;
  if (hitbox) {
    const box = stats.hitboxes[hitbox.name];
    if (!hurt(victim, hitbox.attack, box, attacker, time) || box.repeats) return;
    attacker.openHitboxes = attacker.openHitboxes.map((each) =>
      each.name === hitbox.name ? { ...each, victims: withId(each.victims, victim.id, newLists) } : each,
    );
    return;
  }
  // A projectile throws its victim along its flight, and a creature throws its victim away from where they met.
  const load = { damage: stats.contactDamage, ...origin.load };
  const hasLanded = hurt(victim, origin.contactAttack, load, attacker, spec.isProjectile ? 1 : time);
  if (spec.isProjectile && !spec.pierces) breakProjectile(attacker);
  else if (spec.isProjectile && hasLanded && !spec.repeats)
    attacker.pierced = withId(attacker.pierced, victim.id, newLists);
}

/** The targets of a team that an attacker's body or some hitboxes of its might touch, in order of id. */
function victimsNear(
  attacker: ActorState,
  hitboxes: readonly OpenHitbox[],
  team: string | undefined,
  isInstant = false,
): readonly ActorState[] {
  const targets = attacker.world.actorList.targetsOf(team);
  if (!targets.isCrowd) return targets.members;
  let reach = 0;
  for (const hitbox of hitboxes) {
    const { x, y, width, height } = shapeOfHitbox(attacker, hitbox);
    reach = Math.max(reach, Math.abs(x) + Math.abs(y) + Math.max(width, height) / 2);
  }
  // The two can meet anywhere along the moves that they have just made.
  if (!isInstant) reach += attacker.lastMoveLength + targets.maxMoveLength;
  return targets.around(attacker, reach + attacker.extent, true);
}

function isSafeFromFriendlyFire(victim: ActorState, { id, origin, world }: ActorState): boolean {
  return victim.id === id || victim.id === origin.shooter || victim === world.actor(origin.shooter)?.mount;
}

/** Finds the first of an attacker's hitboxes that has touched a victim in this tick, or else a touch of its body. */
function contactBetween(attacker: ActorState, victim: ActorState): Contact | undefined {
  const { openHitboxes } = attacker;
  for (let i = 0; i < openHitboxes.length; i++) {
    const time = hitboxTime(attacker, openHitboxes[i], victim);
    if (time !== NEVER) return { attacker, victim, hitbox: openHitboxes[i], time };
  }
  const time = attacker.stats.contactDamage === 0 ? NEVER : bodyTime(attacker, victim);
  return time === NEVER ? undefined : { attacker, victim, hitbox: undefined, time };
}

/** When in this tick, from 0 to 1, a hitbox touches a victim. It is 1 if they overlap now. */
function hitboxTime(attacker: ActorState, hitbox: OpenHitbox, victim: ActorState): number {
  const { motion } = attacker.world;
  const { hurtWidth, hurtHeight } = victim.stats;
  const box = shapeOfHitbox(attacker, hitbox);
  const { x, y } = motion.hitboxCentre(attacker, box);
  const reachX = (box.width + hurtWidth) / 2;
  const dx = attacker.x - attacker.fromX - (victim.x - victim.fromX);
  if (Math.abs(x - victim.x) >= reachX + Math.abs(dx) || hasId(hitbox.victims, victim.id)) return NEVER;
  const dy = attacker.y - attacker.fromY - (victim.y - victim.fromY);
  const apartY = y - (victim.y - motion.offsetToMiddle(hurtHeight));
  const reachY = (box.height + motion.sizeAlongY(hurtWidth, hurtHeight)) / 2;
  const time = touchTime(x - victim.x, apartY, dx, dy, reachX, reachY);
  return time !== NEVER && motion.canStrike(attacker, victim, time) ? time : NEVER;
}

/** When in this tick, from 0 to 1, the attacker's body touches a victim. */
function bodyTime(attacker: ActorState, victim: ActorState): number {
  const { motion } = attacker.world;
  const { width, height } = attacker.stats;
  const { hurtWidth, hurtHeight } = victim.stats;
  const reachX = (width + hurtWidth) / 2;
  const reachUp = (height + hurtHeight) / 2;
  const reachY = motion.sizeAlongY(reachX, reachUp);
  const apartX = attacker.x - victim.x;
  const apartY = attacker.y - victim.y - motion.offsetToMiddle(height - hurtHeight);
  const dx = attacker.x - attacker.fromX - (victim.x - victim.fromX);
  const dy = attacker.y - attacker.fromY - (victim.y - victim.fromY);
  if (Math.abs(apartX) > reachX + Math.abs(dx) + MARGIN || Math.abs(apartY) > reachY + Math.abs(dy) + MARGIN)
    return NEVER;
  if (!attacker.spec.isProjectile) {
    // Two bodies that overlapped before they moved were found in the last tick, and parting is not another touch.
    const time = touchTime(apartX, apartY, dx, dy, reachX, reachY);
    return time > 0 ? time : NEVER;
  }

  if (hasId(attacker.pierced, victim.id)) return NEVER;
  if (motion.hasGravity) return firstOverlap(apartX, apartY, dx, dy, reachX, reachY);
  const apartZ = attacker.z - victim.z + (height - hurtHeight) / 2;
  const dz = attacker.z - attacker.ensureExtras().fromZ;
  const from = Math.max(0, crossingTime(apartZ, dz, reachUp, -1));
  const until = Math.min(1, crossingTime(apartZ, dz, reachUp, 1));
  return firstOverlap(apartX, apartY, dx, dy, reachX, reachY, from, until);
}
