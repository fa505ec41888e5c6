import type { LiveActor } from '../actors/live-actor.js';

export const MISS = Infinity;

/** When in this tick's move, from 0 to 1, the attacker's body meets the victim. Only projectiles are followed all the way. */
export function touchTime(attacker: LiveActor, victim: LiveActor): number {
  const { width, height, touchDamage } = attacker.build.stats;
  if (touchDamage === 0) return MISS;
  const { isTopDown } = attacker.world;
  const { hurtWidth, hurtHeight } = victim.build.stats;
  const reachAcross = (width + hurtWidth) / 2;
  const reachUp = (height + hurtHeight) / 2;
  const reachY = isTopDown ? reachAcross : reachUp;
  const apartX = attacker.x - victim.x;
  const apartY = attacker.y - victim.y - (isTopDown ? 0 : (height - hurtHeight) / 2);
  if (!attacker.spec.isProjectile) return Math.abs(apartX) < reachAcross && Math.abs(apartY) < reachY ? 1 : MISS;

  const dx = attacker.x - attacker.fromX - (victim.x - victim.fromX);
  const dy = attacker.y - attacker.fromY - (victim.y - victim.fromY);
  if (Math.abs(apartX) > reachAcross + Math.abs(dx) + 1 || Math.abs(apartY) > reachY + Math.abs(dy) + 1) return MISS;
  let enters = Math.max(0, crossing(apartX, dx, reachAcross, -1), crossing(apartY, dy, reachY, -1));
  let leaves = Math.min(1, crossing(apartX, dx, reachAcross, 1), crossing(apartY, dy, reachY, 1));
  if (isTopDown) {
    const apartZ = attacker.z - victim.z + (height - hurtHeight) / 2;
    const dz = attacker.z - attacker.needExtras().fromZ;
    enters = Math.max(enters, crossing(apartZ, dz, reachUp, -1));
    leaves = Math.min(leaves, crossing(apartZ, dz, reachUp, 1));
  }
  return enters < leaves && !attacker.pierced.includes(victim.id) ? enters : MISS;
}

/** When a point that has moved by `travel` to get to `end` entered (-1) or left (1) the band within `reach` of 0. */
function crossing(end: number, travel: number, reach: number, edge: -1 | 1): number {
  if (travel === 0) return Math.abs(end) < reach ? edge * Infinity : -edge * Infinity;
  return 1 + (edge * Math.sign(travel) * reach - end) / travel;
}
