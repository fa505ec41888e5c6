// Chooses a world's motion strategy, and moves its actors from one perspective to the other.
import { ownerOf } from '../state/relations.js';
import type { MotionStrategy, WorldState } from '../state/state.js';
import type { Perspective } from '../types.js';
import { expireIn } from './health.js';
import { teleport } from './motion.js';
import { SIDE_VIEW } from './side-view.js';
import { gatherParts } from './teleporting.js';
import { TOP_DOWN } from './top-down.js';

export const MOTION_STRATEGIES: Readonly<Record<Perspective, MotionStrategy>> = {
  side: SIDE_VIEW,
  'top-down': TOP_DOWN,
};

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
    const shift = before.offsetToBottom(actor.depth) - after.offsetToBottom(actor.depth);
    actor.vy = 0;
    const heading = Object.freeze({ x: actor.facing, y: 0 });
    Object.assign(actor.ensureExtras(), { heading, gaze: undefined, z: 0, knockbackY: 0, climbing: false });
    teleport(actor, actor.x, actor.y + shift);
    // A hitbox that follows its owner takes its direction afresh, and is not swept round to it.
    actor.openHitboxes = actor.openHitboxes.map((each) =>
      each.turning ? { ...each, turning: { ...each.turning, kept: null, lastDirection: null } } : each,
    );
  }
  for (const actor of world.actors) if (actor.extras?.combat && !ownerOf(actor)) gatherParts(actor, false);
}
