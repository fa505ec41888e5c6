// Finds which hitboxes and bodies touch which victims. damage.ts then lands each hit.
import type { Point } from '../../level/index.js';
import {
  boxShape,
  crossingTime,
  directionOfAngle,
  firstOverlap,
  gapBetweenShapes,
  NEVER,
  NO_SHAPE_MOVE,
  shapeAtTime,
  shapesOverlap,
  touchTime,
} from '../../level/internal.js';
import { reachOf } from '../definitions/shapes.js';
import type { OpenHitbox } from '../state/fields.js';
import { hasId, type IdList, withId } from '../state/id-list.js';
import { isPuppet, wholeOf } from '../state/relations.js';
import { type ActorState, changeCombat, type WorldState } from '../state/state.js';
import type { Load, Rect } from '../types.js';
import { type HitResult, landHit } from './damage.js';
import { hasRespite, startRespite } from './defences.js';
import { holdingEvents } from './events.js';
import { canGrab, startGrab } from './grabs.js';
import { breakProjectile, expireIn } from './health.js';
import { newHitbox, shapeOfHitbox } from './hitboxes.js';
import { hurtboxNearest, type Touch, type TouchFilter, touchHurtboxes, touchWeakestHurtbox } from './hurtboxes.js';
import { place, positionAt, setVelocity } from './motion.js';
import {
  aimOf,
  clearShareOf,
  directionBetween,
  isPlainHitbox,
  middleOfActor,
  type PlacedHitbox,
  placeBox,
  placeHitbox,
  stoppedAtWall,
} from './shapes.js';

interface Contact extends Touch {
  readonly attacker: ActorState;
  readonly victim: ActorState;
  /** Without a hitbox, it is the attacker's body that touches the victim. */
  readonly hitbox: OpenHitbox | undefined;
}

/** In tiles. The quick test of whether two bodies are too far apart to have met allows this much for rounding. */
const MARGIN = 0.01;
/** In tiles. An area that is struck farther than this from the attacker's body is a ranged attack. */
const MELEE_GAP = 1;

/** Every contact is found before any takes effect, so two actors can kill each other in one tick. */
export function resolveHits(world: WorldState): void {
  let contacts: Contact[] | undefined;
  for (const attacker of world.actors) {
    if (!isHarmful(attacker)) continue;
    const { isProjectile, pierces, friendlyFire } = attacker.spec;
    const stopsAtFirstBody = isProjectile && !pierces;
    const countBefore = contacts?.length ?? 0;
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
    if (pierces && contacts) sortByTimeIfDefended(contacts, countBefore);
    if (!first) continue;
    contacts ??= [];
    contacts.push(first);
  }
  if (contacts) applyContacts(contacts);
}

function applyContacts(contacts: readonly Contact[]): void {
  const newLists = new Set<IdList>();
  let stopped: ActorState | undefined;
  for (const contact of contacts) {
    if (contact.attacker === stopped) continue;
    if (contact.hitbox) applyHitbox(contact, contact.hitbox, newLists);
    else if (applyBody(contact, newLists)) stopped = contact.attacker;
  }
}

/** A defence may stop a piercing shot, which then never reaches those behind the defender. Its contacts begin at `start`. */
function sortByTimeIfDefended(contacts: Contact[], start: number): void {
  if (contacts.length - start < 2) return;
  const own = contacts.slice(start);
  if (!own.some(({ victim }) => victim.stats.defences.length > 0)) return;
  for (const [i, contact] of own.sort((a, b) => a.time - b.time).entries()) contacts[start + i] = contact;
}

/** Whether an actor's hitboxes and body can hurt. A projectile still hurts on the tick in which it meets a wall. */
export function isHarmful(actor: ActorState): boolean {
  if (actor.openHitboxes.length === 0 && actor.stats.contactDamage === 0) return false;
  return (actor.health > 0 || actor.maxHealth === 0) && !actor.staggered && !actor.extras?.stuck;
}

/** Hurts whatever is in a hitbox at this instant, without opening the hitbox. */
export function strike(attacker: ActorState, name: string): void {
  const hitbox = newHitbox(attacker, name);
  const near = victimsNear(attacker, [hitbox], attacker.team, true);
  for (const contact of near.map((victim) => hitboxContact(attacker, hitbox, victim, true)))
    if (contact?.time === 1) {
      // Between ticks, neither brain may hear of the hit of a grab before the victim is held.
      if (attacker.stats.hitboxes[name].grab) holdingEvents(attacker.world, () => landHitbox(contact, hitbox));
      else landHitbox(contact, hitbox);
    }
}

/**
 * Lands a hit that no hitbox has dealt. Returns false if the victim cannot be hit.
 *
 * @param at Where the hit comes from. It lands on the nearest of the victim's `hurtboxes`. Without this, it lands on none.
 */
export function hurt(victim: ActorState, attack: string, load: Load, attacker?: ActorState, at?: Point): boolean {
  const hurtbox = at && hurtboxNearest(victim, at);
  return landHit(victim, { ...load, attack, attacker, hurtbox, isRanged: true }) !== undefined;
}

/**
 * Hits every enemy of an attacker that is in an upright box at this instant, each on its weakest spot there. Returns what
 * became of each hit.
 */
export function strikeArea(
  attacker: ActorState,
  { left, top, width, height }: Rect,
  attack: string,
  load: Load,
): { victim: ActorState; result: HitResult }[] {
  const centre = { x: left + width / 2, y: top + height / 2 };
  const area = { shape: boxShape(centre.x, centre.y, width, height), move: NO_SHAPE_MOVE };
  // An attack that does not reach back to the attacker, such as an arrow, comes from where it is.
  const isRanged =
    gapBetweenShapes(area.shape, placeBox(attacker, attacker.width, attacker.height, attacker.depth).shape) > MELEE_GAP;
  const near = attacker.world.actorList.targetsOf(attacker.team).around(centre, Math.max(width, height) / 2, true);
  return near.flatMap((victim) => {
    const touch = touchWeakestHurtbox(victim, area, () => true, true);
    if (!touch) return [];
    const direction = isRanged ? directionOfRangedHit({ form: 'box', shape: area.shape }, victim) : undefined;
    const result = landHit(victim, { ...load, attack, attacker, hurtbox: touch.hurtbox, direction, isRanged });
    return result ? [{ victim, result }] : [];
  });
}

function landHitbox({ attacker, victim, time, hurtbox }: Contact, hitbox: OpenHitbox): HitResult | undefined {
  const { name, attack } = hitbox;
  const { damage, force, poise, hitStop, tags, grab, form } = attacker.stats.hitboxes[name];
  const isRanged = form === 'beam' || Boolean(aimOf(attacker, name)?.at);
  const direction = isRanged ? directionOfRangedHit(placeHitbox(attacker, hitbox), victim) : undefined;
  const grabs = grab !== undefined && canGrab(attacker, victim);
  const load = { damage, force, poise, hitStop, tags };
  const result = landHit(victim, { attack, attacker, time, hurtbox, direction, isRanged, grabs, ...load });
  if (grabs && result === 'hit' && victim.isAlive()) startGrab(attacker, victim, hitbox, grab);
  return result;
}

/** A beam throws its victim along its length, and a hitbox on the ground throws its victim outward. */
function directionOfRangedHit(
  { form, shape }: Pick<PlacedHitbox, 'form' | 'shape'>,
  victim: ActorState,
): Point | undefined {
  const away = form === 'beam' ? directionOfAngle(shape.angle) : directionBetween(shape, middleOfActor(victim));
  if (!away || !victim.world.motion.hasGravity) return away;
  return Math.abs(away.x) > 1e-9 ? { x: Math.sign(away.x), y: 0 } : undefined;
}

function applyHitbox(contact: Contact, hitbox: OpenHitbox, newLists: Set<IdList>): void {
  const { attacker, victim } = contact;
  const result = landHitbox(contact, hitbox);
  if (!result) return;
  if (!attacker.stats.hitboxes[hitbox.name].repeats) {
    attacker.openHitboxes = attacker.openHitboxes.map((each) =>
      each.name === hitbox.name ? { ...each, victims: withId(each.victims, victim.id, newLists) } : each,
    );
  } else startRespite(victim, attacker, hitbox.name, result !== 'hit');
}

/** Returns whether a defence has ended a projectile's flight, or turned it round. */
function applyBody({ attacker, victim, time, hurtbox }: Contact, newLists: Set<IdList>): boolean {
  const { spec, origin, stats } = attacker;
  const { isProjectile } = spec;
  const load = { damage: stats.contactDamage, tags: spec.tags, ...origin.load };
  // A projectile throws its victim along its flight, and a creature throws its victim away from where they met.
  const result = landHit(victim, {
    attack: origin.contactAttack,
    attacker,
    time: isProjectile ? 1 : time,
    hurtbox,
    ...load,
  });
  if (!isProjectile || (spec.pierces && spec.repeats)) {
    if (result) startRespite(victim, attacker, null, result !== 'hit');
  } else if (result && spec.pierces) attacker.pierced = withId(attacker.pierced, victim.id, newLists);

  // A projectile flies on past a puppet whose game has turned the hit down, as it does past an actor that is dodging.
  if (!isProjectile || (!result && isPuppet(victim))) return false;
  if (result === 'reflected') reflect(attacker, victim, time);
  else if (result === 'absorbed') expireIn(attacker, 0);
  else if (!spec.pierces) breakProjectile(attacker);
  return result === 'reflected' || result === 'absorbed';
}

/** Sends a projectile back the way that it came, from where it was met. It now belongs to the defender. */
function reflect(projectile: ActorState, defender: ActorState, time: number): void {
  const { world, origin, vx, vy } = projectile;
  if (projectile.health === 0 && projectile.maxHealth > 0) return;
  // A fast projectile may have gone on to break at a wall in this tick, but it met the defender first.
  world.effects = world.effects?.filter(({ type, actor }) => type !== 'break' || actor !== projectile.id);
  const { x, y } = positionAt(projectile, time);
  projectile.origin = { ...origin, team: defender.team, shooter: defender.id };
  projectile.pierced = [defender.id];
  expireIn(projectile, projectile.stats.lifetime);
  if (projectile.extras?.combat) changeCombat(projectile, { target: 0 });
  setVelocity(projectile, 0 - vx, 0 - vy);
  place(projectile, x, y);
  // The list keeps its actors by team and by shooter, and both have changed.
  world.actorList.replaceAll(world.actorList.actors);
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
    const at = aimOf(attacker, hitbox.name)?.at ?? attacker;
    const away = Math.max(Math.abs(at.x - attacker.x), Math.abs(at.y - attacker.y));
    reach = Math.max(reach, away + reachOf(shapeOfHitbox(attacker, hitbox), attacker.stats.hitboxes[hitbox.name].form));
  }
  // The two can meet anywhere along the moves that they have just made.
  if (!isInstant) reach += attacker.lastMoveLength + targets.maxMoveLength;
  return targets.around(attacker, reach + attacker.extent, true);
}

function isSafeFromFriendlyFire(victim: ActorState, { id, origin, world }: ActorState): boolean {
  const shooter = world.actor(origin.shooter);
  return (
    victim.id === id || (shooter !== undefined && (victim === shooter.mount || wholeOf(victim) === wholeOf(shooter)))
  );
}

/** Finds the first of an attacker's hitboxes that has touched a victim in this tick, or else a touch of its body. */
function contactBetween(attacker: ActorState, victim: ActorState): Contact | undefined {
  const { openHitboxes } = attacker;
  for (let i = 0; i < openHitboxes.length; i++) {
    const contact = hitboxContact(attacker, openHitboxes[i], victim, false);
    if (contact && !hasRespite(victim, attacker, openHitboxes[i].name)) return contact;
  }
  if (attacker.stats.contactDamage === 0) return undefined;
  const touch = victim.stats.hurtboxes ? bodyTouchOfHurtboxes(attacker, victim) : touchAt(bodyTime(attacker, victim));
  return touch && bodyContact(attacker, victim, touch);
}

function bodyContact(attacker: ActorState, victim: ActorState, { time, hurtbox }: Touch): Contact | undefined {
  return hasRespite(victim, attacker, null) ? undefined : { attacker, victim, hitbox: undefined, time, hurtbox };
}

function touchAt(time: number): Touch | undefined {
  return time === NEVER ? undefined : { time, hurtbox: undefined };
}

function hitboxContact(
  attacker: ActorState,
  hitbox: OpenHitbox,
  victim: ActorState,
  isInstant: boolean,
): Contact | undefined {
  const areUprightBoxes = !victim.stats.hurtboxes && isPlainHitbox(attacker, hitbox.name);
  const touch = areUprightBoxes
    ? touchAt(uprightHitboxTime(attacker, hitbox, victim))
    : shapedHitboxTouch(attacker, hitbox, victim, isInstant);
  return touch && { attacker, victim, hitbox, time: touch.time, hurtbox: touch.hurtbox };
}

function shapedHitboxTouch(
  attacker: ActorState,
  hitbox: OpenHitbox,
  victim: ActorState,
  isInstant: boolean,
): Touch | undefined {
  if (hasId(hitbox.victims, victim.id)) return undefined;
  const placed = placeHitbox(attacker, hitbox);
  const { form, shape, move, origin, originMove, isBlockedByWalls } = placed;
  const isClearOfWalls: TouchFilter = (hurtbox, time) => {
    if (!isBlockedByWalls) return true;
    const target = shapeAtTime(hurtbox.shape, hurtbox.move, time);
    const from = { x: origin.x - originMove.dx * (1 - time), y: origin.y - originMove.dy * (1 - time) };
    if (form !== 'beam') return clearShareOf(attacker, from, target) === 1;
    const beam = stoppedAtWall(attacker, shapeAtTime(shape, move, time), from);
    return beam.halfWidth > 0 && shapesOverlap(beam, target);
  };
  return touchWeakestHurtbox(victim, placed, isClearOfWalls, isInstant);
}

/** When in this tick, from 0 to 1, a hitbox touches a victim. It is 1 if they overlap now. */
function uprightHitboxTime(attacker: ActorState, hitbox: OpenHitbox, victim: ActorState): number {
  const { motion } = attacker.world;
  const { hurtWidth, hurtHeight, hurtDepth } = victim.stats;
  const box = shapeOfHitbox(attacker, hitbox);
  const { x, y } = motion.hitboxCentre(attacker, box);
  const reachX = (box.width + hurtWidth) / 2;
  const dx = attacker.x - attacker.fromX - (victim.x - victim.fromX);
  if (Math.abs(x - victim.x) >= reachX + Math.abs(dx) || hasId(hitbox.victims, victim.id)) return NEVER;
  const dy = attacker.y - attacker.fromY - (victim.y - victim.fromY);
  const apartY = y - (victim.y - motion.offsetToMiddle(hurtHeight));
  const reachY = (box.height + motion.sizeAlongY(hurtDepth, hurtHeight)) / 2;
  const time = touchTime(x - victim.x, apartY, dx, dy, reachX, reachY);
  return time !== NEVER && motion.canStrike(attacker, victim, time) ? time : NEVER;
}

/** Finds a touch of an attacker's body on a victim whose kind has `hurtboxes`. */
function bodyTouchOfHurtboxes(attacker: ActorState, victim: ActorState): Touch | undefined {
  const reach = attacker.extent + victim.extent + attacker.lastMoveLength + victim.lastMoveLength + MARGIN;
  if (Math.abs(attacker.x - victim.x) > reach || Math.abs(attacker.y - victim.y) > reach) return undefined;
  const { width, height, depth } = attacker.stats;
  const body = placeBox(attacker, width, height, depth);
  if (!attacker.spec.isProjectile) {
    // Two bodies that overlapped before they moved were found in the last tick, and parting is not another touch.
    const touch = touchWeakestHurtbox(victim, body, () => true);
    return touch?.time === 0 ? undefined : touch;
  }
  if (hasId(attacker.pierced, victim.id)) return undefined;
  const [from, until] = [timeAtHeight(attacker, victim, -1), timeAtHeight(attacker, victim, 1)];
  if (from >= until) return undefined;
  // Only the stretch of the move in which the shot is level with the victim counts.
  const { dx, dy } = body.move;
  const share = until - from;
  const shape = shapeAtTime(body.shape, body.move, until);
  const touch = touchHurtboxes(victim, shape, { dx: dx * share, dy: dy * share, turn: 0 });
  return touch && { time: from + touch.time * share, hurtbox: touch.hurtbox };
}

/** When in this tick, from 0 to 1, the attacker's body touches a victim. */
function bodyTime(attacker: ActorState, victim: ActorState): number {
  const { motion } = attacker.world;
  const { width, height, depth } = attacker.stats;
  const { hurtWidth, hurtHeight, hurtDepth } = victim.stats;
  const reachX = (width + hurtWidth) / 2;
  const reachY = motion.sizeAlongY(depth + hurtDepth, height + hurtHeight) / 2;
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
  const from = timeAtHeight(attacker, victim, -1);
  return firstOverlap(apartX, apartY, dx, dy, reachX, reachY, from, timeAtHeight(attacker, victim, 1));
}

/** When in this tick a projectile comes level with a victim (-1), or stops being level with it (1). Only a view from above has heights. */
function timeAtHeight(projectile: ActorState, victim: ActorState, edge: -1 | 1): number {
  if (projectile.world.motion.hasGravity) return edge < 0 ? 0 : 1;
  const { height } = projectile.stats;
  const { hurtHeight } = victim.stats;
  const apartZ = projectile.z - victim.z + (height - hurtHeight) / 2;
  const time = crossingTime(apartZ, projectile.z - projectile.ensureExtras().fromZ, (height + hurtHeight) / 2, edge);
  return edge < 0 ? Math.max(0, time) : Math.min(1, time);
}
