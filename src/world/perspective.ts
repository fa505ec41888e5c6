import { hypot } from '../core/index.js';
import type { Point } from '../level/index.js';
import { freeSpotNear } from './actors/footprint.js';
import type { LiveActor } from './actors/live-actor.js';
import type { Simulation } from './simulation.js';

export { PERSPECTIVES, type Perspective } from '../game/internal.js';

const SEARCH_RADIUS = 8;

/** Carries the actors over into the other perspective. A shot's flight has no meaning there, so it goes. */
export function switchPerspective(world: Simulation): void {
  const isTopDown = !world.isTopDown;
  world.isTopDown = isTopDown;
  world.roster.forget();
  for (const actor of world.actors) {
    if (actor.spec.isProjectile) {
      actor.remove();
      continue;
    }
    const feetToCentre = (isTopDown ? -actor.width : actor.width) / 2;
    const { x, y } = nearestRoom(actor, { x: actor.x, y: actor.y + feetToCentre });
    actor.vy = 0;
    const heading = Object.freeze({ x: actor.facing, y: 0 });
    Object.assign(actor.needExtras(), { heading, gaze: undefined, z: 0, pushY: 0 });
    actor.teleport(x, y);
  }
}

/** A body's shape differs between the two, so where it stood it may now be in a wall. */
function nearestRoom(actor: LiveActor, wanted: Point): Point {
  const { level, isTopDown } = actor.world;
  const spots = [wanted];
  const row = Math.min(Math.max(Math.round(wanted.y), 0), level.height) - (isTopDown ? 0.5 : 0);
  for (let down = -SEARCH_RADIUS; down <= SEARCH_RADIUS; down++)
    for (let across = -SEARCH_RADIUS; across <= SEARCH_RADIUS; across++)
      spots.push({ x: wanted.x + across, y: row + down });
  const distance = ({ x, y }: Point): number => hypot(x - wanted.x, y - wanted.y);
  for (const spot of spots.sort((a, b) => distance(a) - distance(b))) {
    const free = freeSpotNear(level, isTopDown, spot, actor);
    if (free) return free;
  }
  return wanted;
}
