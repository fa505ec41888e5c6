import { hypot, inArgument } from '../../core/index.js';
import { type ClipBox, castRay, type Point } from '../../level/index.js';
import type { Blow } from '../actor.js';
import type { Strike } from '../actors/actor-state.js';
import { bulkOf, strideOf } from '../actors/company.js';
import type { LiveActor } from '../actors/live-actor.js';
import { SPEEDS } from '../rules.js';
import type { Simulation } from '../simulation.js';
import { checkedLoad, type Load } from '../things.js';
import { isInPlay } from './spotlight.js';
import { MISS, touchTime } from './touch.js';

interface Touch {
  readonly attacker: LiveActor;
  readonly victim: LiveActor;
  /** Without one, it is the attacker's body that touches. */
  readonly strike: Strike | undefined;
}

/** The hit phase. All touches are found before any takes effect, so two actors can kill each other in one tick. */
export function resolveHits(world: Simulation): void {
  let touches: Touch[] | undefined;
  for (const attacker of world.actors) {
    if (!isHarmful(attacker)) continue;
    const { isProjectile, pierces, friendlyFire } = attacker.spec;
    const endsOnABody = isProjectile && !pierces;
    let first: Touch | undefined;
    let firstAt = MISS;
    for (const victim of victimsNear(attacker, friendlyFire ? undefined : attacker.team)) {
      if (victim.life === 0 || victim.dodging || (victim.invulnerable && !endsOnABody)) continue;
      if (friendlyFire && isOwnSide(attacker, victim)) continue;
      const strike = strikeOn(attacker, victim);
      const at = strike ? 1 : touchTime(attacker, victim);
      if (at === MISS) continue;
      if (!endsOnABody || strike) {
        touches ??= [];
        touches.push({ attacker, victim, strike });
      } else if (at < firstAt) {
        first = { attacker, victim, strike };
        firstAt = at;
      }
    }
    if (!first) continue;
    touches ??= [];
    touches.push(first);
  }
  touches?.forEach(land);
}

/** Whether its open hitboxes and its touch can hurt. A projectile still hurts on the tick that it meets a wall. */
export function isHarmful(actor: LiveActor): boolean {
  if (actor.strikes.length === 0 && actor.build.stats.touchDamage === 0) return false;
  return (actor.life > 0 || actor.maxHealth === 0) && !actor.staggered && !actor.extras?.stuck;
}

export function canBeHit(actor: LiveActor): boolean {
  return actor.life > 0 && !actor.dodging && !actor.invulnerable;
}

export function shapeOf(owner: LiveActor, strike: Strike): ClipBox {
  return strike.drawn ?? owner.build.stats.hitboxes[strike.box];
}

export function hitboxCentre(owner: LiveActor, box: ClipBox): Point {
  const { x, y } = owner;
  if (!owner.world.isTopDown) return { x: x + box.x * owner.facing, y: y - owner.height / 2 + box.y };
  const { gaze } = owner;
  return { x: x + gaze.x * box.x - gaze.y * box.y, y: y + gaze.y * box.x + gaze.x * box.y };
}

export function strikeAtOnce(attacker: LiveActor, strike: Strike): void {
  const { damage, force } = attacker.build.stats.hitboxes[strike.box];
  const victims = attacker.world.roster
    .opposing(attacker.team)
    .members.filter((victim) => reaches(attacker, strike, victim));
  for (const victim of victims) hurt(victim, strike.attack, { damage, force }, attacker);
}

export function hurtByCode(victim: LiveActor, { attack, by, ...load }: Blow): boolean {
  inArgument.number(load.damage, 'hurt › damage');
  return hurt(
    victim,
    inArgument.text(attack, 'hurt › attack'),
    checkedLoad(load, inArgument, 'hurt'),
    by && victim.world.actor(by.id),
  );
}

/** Takes health, and tells all concerned. */
export function wound(victim: LiveActor, attack: string, damage: number, attacker?: LiveActor): void {
  const { world } = victim;
  if (world.outcome || victim.life === 0) return;
  const source = attacker?.spec.isProjectile ? attacker.origin.shooter : (attacker?.id ?? 0);
  const hit = { attack, damage, attacker: attacker?.id ?? 0, source, victim: victim.id };
  world.emit('hit', attack, victim, attacker && { facing: awayFrom(attacker, victim).x < 0 ? -1 : 1 });
  victim.setHealth(victim.life - damage, hit);
  world.report(victim, { event: 'hit', name: attack, health: victim.life, damage, attacker: hit.attacker });
  world.mail.post(victim, 'hit', hit);
  if (attacker) world.mail.post(attacker, 'struck', hit);
}

/** In order of id, those not of a team that an attacker's body and open hitboxes might touch. */
function victimsNear(attacker: LiveActor, team: string | undefined): readonly LiveActor[] {
  const others = attacker.world.roster.opposing(team);
  if (!others.isCrowd) return others.members;
  let reach = 0;
  for (const strike of attacker.strikes) {
    const { x, y, width, height } = shapeOf(attacker, strike);
    reach = Math.max(reach, Math.abs(x) + Math.abs(y) + Math.max(width, height) / 2);
  }
  // A projectile is followed along its move, and its victim along his.
  if (attacker.spec.isProjectile) reach += strideOf(attacker) + others.longestStride;
  return others.around(attacker, reach + bulkOf(attacker)).sort((a, b) => a.id - b.id);
}

function isOwnSide({ id, origin, world }: LiveActor, victim: LiveActor): boolean {
  return victim.id === id || victim.id === origin.shooter || victim === world.actor(origin.shooter)?.mount;
}

function strikeOn(attacker: LiveActor, victim: LiveActor): Strike | undefined {
  const { strikes } = attacker;
  for (let i = 0; i < strikes.length; i++) if (reaches(attacker, strikes[i], victim)) return strikes[i];
  return undefined;
}

function reaches(attacker: LiveActor, strike: Strike, victim: LiveActor): boolean {
  const { isTopDown } = attacker.world;
  const { hurtWidth, hurtHeight } = victim.build.stats;
  const box = shapeOf(attacker, strike);
  const { x, y } = hitboxCentre(attacker, box);
  if (Math.abs(x - victim.x) >= (box.width + hurtWidth) / 2 || strike.victims.includes(victim.id)) return false;
  if (!isTopDown) return Math.abs(y - (victim.y - hurtHeight / 2)) < (box.height + hurtHeight) / 2;
  return Math.abs(y - victim.y) < (box.height + hurtWidth) / 2 && castRay(attacker.level, attacker, victim) === 1;
}

function land({ attacker, victim, strike }: Touch): void {
  const { spec, origin, build } = attacker;
  if (strike) {
    const box = build.stats.hitboxes[strike.box];
    if (!hurt(victim, strike.attack, box, attacker) || box.repeats) return;
    attacker.strikes = attacker.strikes.map((each) =>
      each.box === strike.box ? { ...each, victims: [...each.victims, victim.id] } : each,
    );
    return;
  }
  const landed = hurt(victim, origin.touch, { damage: build.stats.touchDamage, ...origin.load }, attacker);
  if (spec.isProjectile && !spec.pierces) attacker.shatter();
  else if (spec.isProjectile && landed && !spec.repeats) attacker.pierced = [...attacker.pierced, victim.id];
}

function hurt(
  victim: LiveActor,
  attack: string,
  { damage = 0, force = 1, inflicts = [] }: Load,
  attacker?: LiveActor,
): boolean {
  if (!canBeHit(victim) || victim.world.outcome || !isInPlay(victim.world, attack, attacker)) return false;
  const { invulnerability, stagger, knockback } = victim.build.stats;
  victim.invulnerableFor = invulnerability;
  victim.staggeredFor = stagger;
  if (attacker && knockback > 0) {
    const speed = Math.max(Math.min(knockback * force, SPEEDS.max), SPEEDS.min);
    const { x, y } = awayFrom(attacker, victim);
    victim.push = x * speed;
    if (victim.world.isTopDown) victim.needExtras().pushY = y * speed;
  }
  for (const status of inflicts) victim.afflict(status);
  wound(victim, attack, victim.afterArmour(damage), attacker);
  return true;
}

/** The way that a blow travels, as a vector of length 1. */
function awayFrom(attacker: LiveActor, victim: LiveActor): Point {
  const { isTopDown } = victim.world;
  const x = victim.x - attacker.x;
  const y = isTopDown ? victim.y - attacker.y : 0;
  const length = hypot(x, y);
  const isInFlight = attacker.spec.isProjectile && (isTopDown || attacker.vx !== 0);
  if (length > 1e-9 && !isInFlight) return { x: x / length, y: y / length };
  return isTopDown ? attacker.gaze : { x: attacker.facing, y: 0 };
}
