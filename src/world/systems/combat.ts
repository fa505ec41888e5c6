// Finds which hitboxes and bodies touch which victims, and deals the damage.
import type { OpenHitbox } from '../state/fields.js';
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
}

const NEVER = Infinity;

/** Every contact is found before any takes effect, so two actors can kill each other in one tick. */
export function resolveHits(world: WorldState): void {
  let contacts: Contact[] | undefined;
  for (const attacker of world.actors) {
    if (!isHarmful(attacker)) continue;
    const { isProjectile, pierces, friendlyFire } = attacker.spec;
    const stopsAtFirstBody = isProjectile && !pierces;
    let first: Contact | undefined;
    let firstTime = NEVER;
    for (const victim of victimsNear(attacker, friendlyFire ? undefined : attacker.team)) {
      if (victim.health === 0 || victim.dodging || (victim.invulnerable && !stopsAtFirstBody)) continue;
      if (friendlyFire && isSafeFromFriendlyFire(victim, attacker)) continue;
      const hitbox = hitboxTouching(attacker, victim);
      const time = hitbox ? 1 : contactTime(attacker, victim);
      if (time === NEVER) continue;
      if (!stopsAtFirstBody || hitbox) {
        contacts ??= [];
        contacts.push({ attacker, victim, hitbox });
      } else if (time < firstTime) {
        first = { attacker, victim, hitbox };
        firstTime = time;
      }
    }
    if (!first) continue;
    contacts ??= [];
    contacts.push(first);
  }
  contacts?.forEach(applyContact);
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
  const { members } = attacker.world.actorList.targetsOf(attacker.team);
  for (const victim of members.filter((each) => touches(attacker, hitbox, each)))
    hurt(victim, hitbox.attack, { damage, force }, attacker);
}

/** Lands a hit, with its invulnerability, stagger, knockback and statuses. Returns false if the victim cannot be hit. */
export function hurt(victim: ActorState, attack: string, load: Load, attacker?: ActorState): boolean {
  const { world, stats } = victim;
  const { damage = 0, force = 1, inflicts = [] } = load;
  if (!canBeHit(victim) || world.outcome || !passesAttackFilter(world, attack, attacker)) return false;
  victim.invulnerableFor = stats.invulnerability;
  victim.staggeredFor = stats.stagger;
  if (attacker && stats.knockback > 0)
    world.motion.knockBack(victim, world.motion.hitDirection(attacker, victim), limitSpeed(stats.knockback * force));
  for (const status of inflicts) victim.afflict(status);
  dealDamage(victim, attack, victim.damageAfterArmour(damage), attacker);
  return true;
}

/** Takes health, and tells both brains, the listeners and the game's drawing. Nothing protects the victim from this. */
export function dealDamage(victim: ActorState, attack: string, damage: number, attacker?: ActorState): void {
  const { world } = victim;
  if (world.outcome || victim.health === 0) return;
  const source = attacker?.spec.isProjectile ? attacker.origin.shooter : (attacker?.id ?? 0);
  const hit = { attack, damage, attacker: attacker?.id ?? 0, source, victim: victim.id };
  const direction = attacker && world.motion.hitDirection(attacker, victim);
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

function applyContact({ attacker, victim, hitbox }: Contact): void {
  const { spec, origin, stats } = attacker;
  if (hitbox) {
    const box = stats.hitboxes[hitbox.name];
    if (!hurt(victim, hitbox.attack, box, attacker) || box.repeats) return;
    attacker.openHitboxes = attacker.openHitboxes.map((each) =>
      each.name === hitbox.name ? { ...each, victims: [...each.victims, victim.id] } : each,
    );
    return;
  }
  const hasLanded = hurt(victim, origin.contactAttack, { damage: stats.contactDamage, ...origin.load }, attacker);
  if (spec.isProjectile && !spec.pierces) breakProjectile(attacker);
  else if (spec.isProjectile && hasLanded && !spec.repeats) attacker.pierced = [...attacker.pierced, victim.id];
}

/** The targets of a team that an attacker's body or hitboxes might touch, in order of id. */
function victimsNear(attacker: ActorState, team: string | undefined): readonly ActorState[] {
  const targets = attacker.world.actorList.targetsOf(team);
  if (!targets.isCrowd) return targets.members;
  let reach = 0;
  for (const hitbox of attacker.openHitboxes) {
    const { x, y, width, height } = shapeOfHitbox(attacker, hitbox);
    reach = Math.max(reach, Math.abs(x) + Math.abs(y) + Math.max(width, height) / 2);
  }
  // A projectile can meet a victim anywhere along the moves that the two have just made.
  if (attacker.spec.isProjectile) reach += attacker.lastMoveLength + targets.maxMoveLength;
  return targets.around(attacker, reach + attacker.extent).sort((a, b) => a.id - b.id);
}

function isSafeFromFriendlyFire(victim: ActorState, { id, origin, world }: ActorState): boolean {
  return victim.id === id || victim.id === origin.shooter || victim === world.actor(origin.shooter)?.mount;
}

function hitboxTouching(attacker: ActorState, victim: ActorState): OpenHitbox | undefined {
  const { openHitboxes } = attacker;
  for (let i = 0; i < openHitboxes.length; i++) if (touches(attacker, openHitboxes[i], victim)) return openHitboxes[i];
  return undefined;
}

function touches(attacker: ActorState, hitbox: OpenHitbox, victim: ActorState): boolean {
  const { motion } = attacker.world;
  const { hurtWidth, hurtHeight } = victim.stats;
  const box = shapeOfHitbox(attacker, hitbox);
  const { x, y } = motion.hitboxCentre(attacker, box);
  if (Math.abs(x - victim.x) >= (box.width + hurtWidth) / 2 || hitbox.victims.includes(victim.id)) return false;
  const apartY = Math.abs(y - (victim.y - motion.offsetToMiddle(hurtHeight)));
  return apartY < (box.height + motion.sizeAlongY(hurtWidth, hurtHeight)) / 2 && motion.canStrike(attacker, victim);
}

/**
 * When in this tick, from 0 to 1, the attacker's body meets the victim. A projectile is tested along its whole move, so
 * that it cannot skip over a victim. A creature is tested only where its move ends.
 */
function contactTime(attacker: ActorState, victim: ActorState): number {
  const { width, height, contactDamage } = attacker.stats;
  if (contactDamage === 0) return NEVER;
  const { motion } = attacker.world;
  const { hurtWidth, hurtHeight } = victim.stats;
  const reachX = (width + hurtWidth) / 2;
  const reachUp = (height + hurtHeight) / 2;
  const reachY = motion.sizeAlongY(reachX, reachUp);
  const apartX = attacker.x - victim.x;
  const apartY = attacker.y - victim.y - motion.offsetToMiddle(height - hurtHeight);
  if (!attacker.spec.isProjectile) return Math.abs(apartX) < reachX && Math.abs(apartY) < reachY ? 1 : NEVER;

  const dx = attacker.x - attacker.fromX - (victim.x - victim.fromX);
  const dy = attacker.y - attacker.fromY - (victim.y - victim.fromY);
  if (Math.abs(apartX) > reachX + Math.abs(dx) + 1 || Math.abs(apartY) > reachY + Math.abs(dy) + 1) return NEVER;
  let enters = Math.max(0, crossingTime(apartX, dx, reachX, -1), crossingTime(apartY, dy, reachY, -1));
  let leaves = Math.min(1, crossingTime(apartX, dx, reachX, 1), crossingTime(apartY, dy, reachY, 1));
  if (!motion.hasGravity) {
    const apartZ = attacker.z - victim.z + (height - hurtHeight) / 2;
    const dz = attacker.z - attacker.ensureExtras().fromZ;
    enters = Math.max(enters, crossingTime(apartZ, dz, reachUp, -1));
    leaves = Math.min(leaves, crossingTime(apartZ, dz, reachUp, 1));
  }
  return enters < leaves && !attacker.pierced.includes(victim.id) ? enters : NEVER;
}

/** A point has moved by `travel` to get to `end`. Returns when it entered (-1) or left (1) the range within `reach` of 0. */
function crossingTime(end: number, travel: number, reach: number, edge: -1 | 1): number {
  if (travel === 0) return Math.abs(end) < reach ? edge * Infinity : -edge * Infinity;
  return 1 + (edge * Math.sign(travel) * reach - end) / travel;
}
