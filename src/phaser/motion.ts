import { Blocked, type Box, moveBox } from '../level/index.js';
import { DEADLY_DEPTH, KNOCKBACK_DRAG } from '../world/internal.js';
import type { SpriteFoe } from './foe.js';

// Arcade lets a body that sinks over 16 pixels in a step pass through a tile, and a dive is faster than that.
// So its move is swept through the level, and cut short where it meets one.

/** Stops a creature at the tiles, and leaves its Arcade body as a collider would. */
export function walk(foe: SpriteFoe, dt: number): void {
  const { body } = foe;
  followArc(foe, dt);
  const { arcade, lastBox: box, box: wanted } = body;
  const isStaggered = foe.staggeredFor > 0;
  const isWeightless = !arcade.allowGravity;
  const dx = (isStaggered ? 0 : wanted.x - box.x) + slide(foe, dt);
  const dy = isStaggered && isWeightless ? 0 : wanted.y - box.y;
  foe.foes.grid.readNear(box, Math.abs(dx) + Math.abs(dy));
  // As in a world, one that walks off a ledge is clear of it before it falls.
  const isWalking = body.onFloor && dy >= 0;
  const blocked = isWalking
    ? moveBox(body.level, box, dx, 0) | moveBox(body.level, box, 0, dy)
    : moveBox(body.level, box, dx, dy);
  place(foe, box);
  for (const side of ['left', 'right', 'up', 'down'] as const)
    if (blocked & Blocked[side]) Object.assign(arcade.blocked, { none: false, [side]: true });
  if (blocked & Blocked.up) arcade.velocity.y = Math.max(arcade.velocity.y, 0);
  if (blocked & Blocked.down) arcade.velocity.y = Math.min(arcade.velocity.y, 0);

  // Arcade clears its flags once a frame, not once a step, and sets none for a body that has no weight.
  const isOnBounds = arcade.blocked.down && body.vy === 0;
  // `newVelocity` is the move that it set out on, so a difference means that a collider stopped it on this step.
  const isOnBody = arcade.touching.down && arcade.velocity.y * dt !== arcade.newVelocity.y;
  const hasStayed = body.onFloor && isWeightless && dx === 0 && dy === 0;
  body.onFloor = body.standsOnTiles || isOnBounds || isOnBody || hasStayed;
  if (box.y >= body.level.height + DEADLY_DEPTH) foe.lose(foe.health);
}

/** Follows a projectile. Returns how its flight has ended, if it has: at a wall, or lost outside the level. */
export function fly(shot: SpriteFoe, dt: number): 'wall' | 'lost' | undefined {
  followArc(shot, dt);
  const { body, spec, foes } = shot;
  const { level, lastBox, box } = body;
  const [dx, dy] = [box.x - lastBox.x, box.y - lastBox.y];
  if (spec.walls !== 'pass') {
    foes.grid.readNear(lastBox, Math.abs(dx) + Math.abs(dy));
    if (moveBox(level, lastBox, dx, dy, true) !== 0) {
      place(shot, lastBox);
      return 'wall';
    }
  }
  const isLostAbove = box.y < 0 && dy < 0 && body.pull <= 0;
  const half = box.width / 2;
  const isLost = isLostAbove || box.x + half < 0 || box.x - half > level.width || box.y > level.height + DEADLY_DEPTH;
  return isLost ? 'lost' : undefined;
}

/** Arcade moves a body by its speed at a step's end, so its jumps are low. A world takes the step's middle. */
function followArc({ body: { arcade, pull }, foes }: SpriteFoe, dt: number): void {
  const { velocity, newVelocity, maxVelocity } = arcade;
  const isInFreeFall = velocity.y * dt === newVelocity.y && Math.abs(velocity.y) < maxVelocity.y;
  if (!isInFreeFall || !arcade.moves) return;
  arcade.position.y -= (pull * foes.grid.tileHeight * dt * dt) / 2;
  arcade.updateCenter();
}

function place({ body: { arcade }, foes }: SpriteFoe, box: Box): void {
  const { left, top } = foes.grid.pixelsOf(box);
  arcade.position.set(left, top);
  arcade.updateCenter();
}

/** How far knockback carries it in `dt`, as it wears off. */
function slide(foe: SpriteFoe, dt: number): number {
  const { push } = foe;
  const time = Math.min(dt, Math.abs(push) / KNOCKBACK_DRAG);
  foe.push = time < dt ? 0 : push - Math.sign(push) * KNOCKBACK_DRAG * dt;
  return ((push + foe.push) * time) / 2;
}
