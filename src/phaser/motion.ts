// Collides foes with tiles. Arcade lets a body pass through a tile if it sinks over 16 pixels in a step, and a dive is
// faster than that. So each move is swept through the level, and cut short where it meets a tile.
import { Blocked, type Box, moveBox } from '../level/index.js';
import { BLOCKED_ALL_ROUND, isInWall, moveInSideView, nearestFreePlace } from '../level/internal.js';
import { DEADLY_DEPTH, hasLeftLevel, KNOCKBACK_DRAG } from '../world/internal.js';
import type { FoeState } from './state.js';

/** Stops a creature at the tiles, and sets the flags of its Arcade body as a collider would. */
export function moveCreature(foe: FoeState, dt: number): void {
  const { body } = foe;
  correctGravityStep(foe, dt);
  const hasRoom = moveOutOfWalls(foe);
  const { arcade, lastBox: box, box: wanted } = body;
  const isStaggered = foe.staggeredFor > 0;
  const isWeightless = !arcade.allowGravity;
  const dx = (isStaggered ? 0 : wanted.x - box.x) + stepKnockback(foe, dt);
  const dy = isStaggered && isWeightless ? 0 : wanted.y - box.y;
  foe.foes.grid.readNear(box, Math.abs(dx) + Math.abs(dy));
  const moving = Object.assign(box, { vy: body.vy, onFloor: body.onFloor });
  const blocked = hasRoom ? moveInSideView(body.level, moving, dx, dy) : BLOCKED_ALL_ROUND;
  placeBody(foe, box);
  for (const side of ['left', 'right', 'up', 'down'] as const)
    if (blocked & Blocked[side]) Object.assign(arcade.blocked, { none: false, [side]: true });
  if (blocked & Blocked.up) arcade.velocity.y = Math.max(arcade.velocity.y, 0);
  if (blocked & Blocked.down) arcade.velocity.y = Math.min(arcade.velocity.y, 0);

  // Arcade clears its flags once a frame and not once a step, and it sets none for a body that has no gravity.
  const isOnBounds = arcade.blocked.down && body.vy === 0;
  // `newVelocity` is the move that the body began this step with, so a difference means that a collider has stopped it.
  const isOnBody = arcade.touching.down && arcade.velocity.y * dt !== arcade.newVelocity.y;
  const hasStayed = body.onFloor && isWeightless && dx === 0 && dy === 0;
  body.onFloor = body.standsOnTiles || isOnBounds || isOnBody || hasStayed;
  if (box.y >= body.level.height + DEADLY_DEPTH) foe.loseHealth(foe.health);
}

/**
 * If a creature began this step in a wall, this shifts its whole move so that it begins at the nearest free place. It
 * returns false if the level has no room for the creature.
 */
function moveOutOfWalls({ body, foes: { grid } }: FoeState): boolean {
  const { arcade, lastBox, level } = body;
  grid.readNear(lastBox, 0);
  if (!arcade.moves || !isInWall(level, lastBox)) return true;
  const free = nearestFreePlace(level, lastBox);
  if (!free) return false;
  const shift = { x: (free.x - lastBox.x) * grid.tileWidth, y: (free.y - lastBox.y) * grid.tileHeight };
  for (const corner of [arcade.prev, arcade.position]) corner.add(shift);
  return true;
}

/**
 * Stops a projectile at the tiles. Returns how its flight has ended, if it has: at a wall, or lost outside the level.
 */
export function moveProjectile(shot: FoeState, dt: number): 'wall' | 'lost' | undefined {
  correctGravityStep(shot, dt);
  const { body, spec, foes } = shot;
  const { level, lastBox, box } = body;
  const [dx, dy] = [box.x - lastBox.x, box.y - lastBox.y];
  if (spec.walls !== 'pass') {
    foes.grid.readNear(lastBox, Math.abs(dx) + Math.abs(dy));
    if (moveBox(level, lastBox, dx, dy, true) !== 0) {
      placeBody(shot, lastBox);
      return 'wall';
    }
  }
  return hasLeftLevel(level, box, dy < 0 && body.gravity <= 0) ? 'lost' : undefined;
}

/**
 * Arcade moves a body by its speed at the end of a step, which makes jumps too low. This corrects the move to use the
 * speed at the middle of the step, as a world does.
 */
function correctGravityStep({ body: { arcade, gravity }, foes }: FoeState, dt: number): void {
  const { velocity, newVelocity, maxVelocity } = arcade;
  const isInFreeFall = velocity.y * dt === newVelocity.y && Math.abs(velocity.y) < maxVelocity.y;
  if (!isInFreeFall || !arcade.moves) return;
  arcade.position.y -= (gravity * foes.grid.tileHeight * dt * dt) / 2;
  arcade.updateCenter();
}

function placeBody({ body: { arcade }, foes }: FoeState, box: Box): void {
  const { left, top } = foes.grid.pixelsOf(box);
  arcade.position.set(left, top);
  arcade.updateCenter();
}

/** Slows a foe's knockback for `dt` seconds, and returns how far the knockback carries the foe in that time. */
function stepKnockback(foe: FoeState, dt: number): number {
  const { knockbackX } = foe;
  const time = Math.min(dt, Math.abs(knockbackX) / KNOCKBACK_DRAG);
  foe.knockbackX = time < dt ? 0 : knockbackX - Math.sign(knockbackX) * KNOCKBACK_DRAG * dt;
  return ((knockbackX + foe.knockbackX) * time) / 2;
}
