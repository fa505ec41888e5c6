import type { Facing } from '../body/index.js';
import type { Hit } from './actor.js';
import type { LiveActor, Strike } from './live-actor.js';
import { SPEEDS } from './rules.js';
import type { Simulation } from './simulation.js';

interface Touch {
  readonly attacker: LiveActor;
  readonly victim: LiveActor;
  /** Without one, it is the attacker's body that touches. */
  readonly strike: Strike | undefined;
}

const MISS = Infinity;

/** The hit phase. All touches are found before any takes effect, so two actors can kill each other in one tick. */
export function resolveHits(world: Simulation): Hit[] | undefined {
  let touches: Touch[] | undefined;
  for (const attacker of world.actors) {
    if (!isHarmful(attacker)) continue;
    let first: Touch | undefined;
    let firstAt = MISS;
    for (const victim of world.roster.opposing(attacker.team)) {
      if (!canBeHit(victim)) continue;
      const strike = strikeOn(attacker, victim);
      const at = strike ? 1 : touchTime(attacker, victim);
      if (at === MISS) continue;
      if (!attacker.spec.isProjectile || attacker.spec.pierces || strike) {
        touches ??= [];
        touches.push({ attacker, victim, strike });
      } else if (at < firstAt) {
        first = { attacker, victim, strike };
        firstAt = at;
      }
    }
    if (first) touches = [...(touches ?? []), first];
  }
  return touches?.flatMap((touch) => (canBeHit(touch.victim) ? [land(world, touch)] : []));
}

/** Whether its open hitboxes and its touch can hurt. A projectile still hurts on the tick that it breaks on a wall. */
export function isHarmful(actor: LiveActor): boolean {
  if (actor.strikes.length === 0 && actor.build.stats.touchDamage === 0) return false;
  return (actor.life > 0 || actor.maxHealth === 0) && !actor.staggered;
}

export function canBeHit(actor: LiveActor): boolean {
  return actor.life > 0 && !actor.dodging && !actor.invulnerable;
}

function strikeOn(attacker: LiveActor, victim: LiveActor): Strike | undefined {
  const { hurtWidth, hurtHeight } = victim.build.stats;
  for (const strike of attacker.strikes) {
    const box = attacker.build.stats.hitboxes[strike.box];
    const apartX = Math.abs(attacker.x + box.x * attacker.facing - victim.x);
    const apartY = Math.abs(attacker.y - attacker.height / 2 + box.y - (victim.y - hurtHeight / 2));
    if (
      apartX < (box.width + hurtWidth) / 2 &&
      apartY < (box.height + hurtHeight) / 2 &&
      !strike.victims.includes(victim.id)
    )
      return strike;
  }
  return undefined;
}

/** When in this tick's move, from 0 to 1, the attacker's body meets the victim. Only projectiles are followed all the way. */
function touchTime(attacker: LiveActor, victim: LiveActor): number {
  const { width, height, touchDamage } = attacker.build.stats;
  if (touchDamage === 0) return MISS;
  const { hurtWidth, hurtHeight } = victim.build.stats;
  const reachX = (width + hurtWidth) / 2;
  const reachY = (height + hurtHeight) / 2;
  const toX = attacker.x - victim.x;
  const toY = attacker.y - height / 2 - (victim.y - hurtHeight / 2);
  if (!attacker.spec.isProjectile) return Math.abs(toX) < reachX && Math.abs(toY) < reachY ? 1 : MISS;

  const dx = attacker.x - attacker.fromX - (victim.x - victim.fromX);
  const dy = attacker.y - attacker.fromY - (victim.y - victim.fromY);
  const enters = Math.max(0, crossing(toX - dx, dx, reachX, -1), crossing(toY - dy, dy, reachY, -1));
  const leaves = Math.min(1, crossing(toX - dx, dx, reachX, 1), crossing(toY - dy, dy, reachY, 1));
  // Where the shot was at the start was judged on the tick before.
  const wasAlreadyPassing = enters === 0 && leaves < 1;
  return enters < leaves && !wasAlreadyPassing && !attacker.pierced.includes(victim.id) ? enters : MISS;
}

/** When a point that moves by `travel` enters (-1) or leaves (1) the band within `reach` of 0. */
function crossing(from: number, travel: number, reach: number, edge: -1 | 1): number {
  if (travel === 0) return Math.abs(from) < reach ? edge * Infinity : -edge * Infinity;
  return (edge * Math.sign(travel) * reach - from) / travel;
}

function land(world: Simulation, { attacker, victim, strike }: Touch): Hit {
  const box = strike && attacker.build.stats.hitboxes[strike.box];
  const attack = strike?.attack ?? attacker.origin.touch;
  const damage = box?.damage ?? attacker.build.stats.touchDamage;
  const direction = directionOf(attacker, victim);
  const { invulnerability, stagger, knockback } = victim.build.stats;

  world.emit('hit', attack, victim, direction);
  victim.health -= damage;
  victim.wasHurt = true;
  victim.invulnerableFor = invulnerability;
  victim.staggeredFor = stagger;
  if (knockback > 0)
    victim.push = direction * Math.max(Math.min(knockback * (box?.force ?? 1), SPEEDS.max), SPEEDS.min);
  world.report(victim, { event: 'hit', name: attack, health: victim.health, damage, attacker: attacker.id });

  if (strike && !box?.repeats) {
    attacker.strikes = attacker.strikes.map((each) =>
      each.box === strike.box ? { ...each, victims: [...each.victims, victim.id] } : each,
    );
  } else if (!strike && attacker.spec.isProjectile) {
    if (!attacker.spec.pierces) attacker.shatter();
    else if (!attacker.spec.repeats) attacker.pierced = [...attacker.pierced, victim.id];
  }
  return { attack, damage, attacker: attacker.id, victim: victim.id };
}

function directionOf(attacker: LiveActor, victim: LiveActor): Facing {
  if ((attacker.spec.isProjectile && attacker.vx !== 0) || attacker.x === victim.x) return attacker.facing;
  return attacker.x < victim.x ? 1 : -1;
}
