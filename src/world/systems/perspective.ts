// Chooses a world's motion strategy, and moves its actors from one perspective to the other.
import { hypot } from '../../core/index.js';
import type { Point } from '../../level/index.js';
import type { ActorState, MotionStrategy, WorldState } from '../state/state.js';
import type { Perspective } from '../types.js';
import { expireIn } from './health.js';
import { teleport } from './motion.js';
import { SIDE_VIEW } from './side-view.js';
import { TOP_DOWN } from './top-down.js';

export const MOTION_STRATEGIES: Readonly<Record<Perspective, MotionStrategy>> = {
  side: SIDE_VIEW,
  'top-down': TOP_DOWN,
};

/** How many tiles a creature may be moved to find room for it. */
const SEARCH_RADIUS = 8;

/** Projectiles are removed, because a flight has no meaning in the other perspective. */
export function setPerspective(world: WorldState, perspective: Perspective): void {
  const [before, after] = [world.motion, MOTION_STRATEGIES[perspective]];
  if (after === before) return;
  world.motion = after;
  world.actorList.invalidateMembers();
  for (const actor of world.actors) {
    if (actor.spec.isProjectile) {
      expireIn(actor, 0);
      continue;
    }
    // The bottom of the creature's box stays where it is.
    const shift = before.offsetToBottom(actor.width) - after.offsetToBottom(actor.width);
    const { x, y } = nearestFreeSpot(actor, { x: actor.x, y: actor.y + shift });
    actor.vy = 0;
    const heading = Object.freeze({ x: actor.facing, y: 0 });
    Object.assign(actor.ensureExtras(), { heading, gaze: undefined, z: 0, knockbackY: 0 });
    teleport(actor, x, y);
  }
}

/** A body has another shape in each perspective, so the place where it stood may now be in a wall. */
function nearestFreeSpot(actor: ActorState, wanted: Point): Point {
  const { level, motion } = actor.world;
  const spots = [wanted];
  const row = Math.min(Math.max(Math.round(wanted.y), 0), level.height) - motion.spawnOffset;
  for (let down = -SEARCH_RADIUS; down <= SEARCH_RADIUS; down++)
    for (let across = -SEARCH_RADIUS; across <= SEARCH_RADIUS; across++)
      spots.push({ x: wanted.x + across, y: row + down });
  const distance = ({ x, y }: Point): number => hypot(x - wanted.x, y - wanted.y);
  for (const spot of spots.sort((a, b) => distance(a) - distance(b))) {
    const free = motion.freeSpotNear(level, spot, actor);
    if (free) return free;
  }
  return wanted;
}
