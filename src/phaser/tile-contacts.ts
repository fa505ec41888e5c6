// Lets a game's own colliders see that a foe has met a tile. The world stops a foe exactly at a tile's edge, and Arcade notices
// only a body that has gone into a tile. Without this, a collider between a foe and a layer would never call back or bounce.
import type * as Phaser from 'phaser';
import { Blocked, type Point } from '../level/index.js';
import type { ActorState } from '../world/internal.js';
import type { LayerTiles } from './tiles.js';

type Body = Phaser.Physics.Arcade.Body;
type Axis = 'x' | 'y';

/** How far a body is pressed into a tile, in pixels. */
const DEPTH = 0.001;
/** In pixels, or pixels a second. A smaller difference is only rounding. */
const ROUNDING = 1e-6;
const SIDES = [
  { flag: Blocked.left, axis: 'x', sign: -1 },
  { flag: Blocked.right, axis: 'x', sign: 1 },
  { flag: Blocked.up, axis: 'y', sign: -1 },
  { flag: Blocked.down, axis: 'y', sign: 1 },
] as const;

/**
 * Presses a foe's body a little into each tile that has just stopped it, at the speed at which it came. Returns functions to
 * call after the colliders have run, which take back whatever those have left as it was.
 *
 * @param before The body's velocity before the step.
 */
export function pressIntoTiles(
  body: Body,
  actor: ActorState,
  before: Point | undefined,
  tiles: LayerTiles,
): (() => void)[] {
  // A projectile does not record which side has met a wall. It breaks there, and keeps its velocity.
  const hasBroken = actor.spec.isProjectile && actor.expiresIn === 0;
  return SIDES.filter(({ flag, axis, sign }) => {
    const isStopped = hasBroken ? body.velocity[axis] * sign > 0 : (actor.blockedSides & flag) !== 0;
    return isStopped && touchesTile(body, axis, sign, tiles);
  }).map(({ axis, sign }) => press(body, axis, sign, before?.[axis] ?? 0));
}

function touchesTile({ x, y, width, height }: Body, axis: Axis, sign: number, tiles: LayerTiles): boolean {
  const inside = { left: x + ROUNDING, top: y + ROUNDING, width: width - 2 * ROUNDING, height: height - 2 * ROUNDING };
  return tiles.hasTileIn(
    axis === 'x'
      ? { ...inside, left: sign < 0 ? x - DEPTH : x + width + DEPTH, width: ROUNDING }
      : { ...inside, top: sign < 0 ? y - DEPTH : y + height + DEPTH, height: ROUNDING },
  );
}

function press(body: Body, axis: Axis, sign: number, velocityBefore: number): () => void {
  const { position, prevFrame, prev, velocity } = body;
  const ownVelocity = velocity[axis];
  const shownVelocity = ownVelocity === 0 && velocityBefore * sign > 0 ? velocityBefore : ownVelocity;
  position[axis] += sign * DEPTH;
  velocity[axis] = shownVelocity;
  Object.assign(body, { [`_d${axis}`]: position[axis] - prev[axis] });
  return () => {
    if (Math.abs(position[axis] - prevFrame[axis] - sign * DEPTH) < ROUNDING) position[axis] = prevFrame[axis];
    if (Math.abs(velocity[axis] - shownVelocity) < ROUNDING) velocity[axis] = ownVelocity;
  };
}
