import type { Random } from '../core/index.js';
import { FloorPlan } from './floor-plan.js';
import { type Room, shifted } from './rect.js';

/**
 * Moves overlapping candidates apart, and returns frames of their way there, each with every candidate in order.
 * In the last frame they are on whole tiles, and any two are at least `gap` tiles apart, across or down.
 */
export type Scatter = (candidates: readonly Room[], gap: number, random: Random) => readonly (readonly Room[])[];

/** A heading is a pair of whole numbers, about this long. */
const HEADING = 1024;
/** Keeping the shortest of several walks fills the bays, so that the map stays round and dense. */
const WALKS = 4;

/** Each candidate in turn walks away from where it starts until it is clear of those before it. */
export const gridScatter: Scatter = (candidates, gap, random) => {
  const plan = new FloorPlan(gap);
  let stride = 1;
  const placed = candidates.map((room) => {
    let best = room;
    let shortest = plan.isFree(room.x, room.y, room.width, room.height) ? 0 : Infinity;
    for (let walk = 0; walk < WALKS && shortest > 0; walk++) {
      const [dx, dy] = headingFrom(random);
      const distance = walkOut(plan, room, dx, dy, stride, shortest);
      if (distance >= shortest) continue;
      shortest = distance;
      best = shifted(room, along(dx, distance), along(dy, distance));
    }
    stride = Math.max(shortest, gap);
    plan.add(best);
    return best;
  });
  return [placed];
};

function headingFrom(random: Random): [dx: number, dy: number] {
  for (;;) {
    const dx = random.integer(-HEADING, HEADING);
    const dy = random.integer(-HEADING, HEADING);
    const square = dx * dx + dy * dy;
    if (square === 0 || square > HEADING * HEADING) continue;
    const length = Math.ceil(Math.sqrt(square));
    return [Math.trunc((dx * HEADING) / length), Math.trunc((dy * HEADING) / length)];
  }
}

function along(heading: number, distance: number): number {
  return ((heading * distance) / HEADING) | 0;
}

/**
 * A distance at which the room is free, and one step short of which it is not; or `limit`, if it is not free there.
 * Striding out and then halving takes a few looks, where single steps would take more the larger the map is.
 */
function walkOut(plan: FloorPlan, room: Room, dx: number, dy: number, stride: number, limit: number): number {
  const isFreeAt = (distance: number): boolean =>
    plan.isFree(room.x + along(dx, distance), room.y + along(dy, distance), room.width, room.height);
  let blocked = 0;
  let free = limit === Infinity ? stride : limit;
  while (!isFreeAt(free)) {
    if (free === limit) return limit;
    blocked = free;
    free *= 2;
  }
  while (free - blocked > 1) {
    const middle = (blocked + free) >> 1;
    if (isFreeAt(middle)) free = middle;
    else blocked = middle;
  }
  return free;
}
