// Finds the actors that bullets have to do with: who fired them, and whom they go for.
import { hypot } from '../../../core/index.js';
import type { Point } from '../../../level/index.js';
import type { ActorQuery } from '../../state/actor-list.js';
import type { ActorState, WorldState } from '../../state/state.js';
import type { BulletSource } from './volley.js';

/** In tiles. A crowd is searched within each of these distances in turn, and then as a whole. */
const SEARCH_RANGES = [2, 8, 32, 128];

/** The source of the bullets that an actor fires or reflects. */
export function bulletSourceOf({ id, team, spec, origin }: ActorState, attack: string, mirror: 1 | -1): BulletSource {
  return { shooter: id, firedBy: spec.isProjectile ? origin.shooter : 0, team, attack, mirror, isSplit: false };
}

/** The actor that some bullets belong to. Once a projectile is gone, its bullets belong to the actor that fired it. */
export function shooterOf(world: WorldState, { shooter, firedBy }: BulletSource): ActorState | undefined {
  return world.actor(shooter) ?? world.actor(firedBy);
}

/** The nearest living creature among some targets. Of two that are equally near, it is the older. */
export function nearestTarget(targets: ActorQuery<ActorState>, point: Point): ActorState | undefined {
  if (targets.isCrowd)
    for (const range of SEARCH_RANGES) {
      const nearest = nearestWithin(targets.around(point, range, true), point, range);
      if (nearest) return nearest;
    }
  return nearestWithin(targets.members, point, Infinity);
}

function nearestWithin(actors: readonly ActorState[], { x, y }: Point, range: number): ActorState | undefined {
  let nearest: ActorState | undefined;
  let least = range;
  for (const actor of actors) {
    const distance = hypot(actor.x - x, actor.y - y);
    if (distance >= least || actor.spec.isProjectile || !actor.isAlive()) continue;
    nearest = actor;
    least = distance;
  }
  return nearest;
}
