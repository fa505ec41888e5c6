// How a body falls, walks and lands in a side view. A world moves its creatures with these functions, and the jump
// planner and the bots' map predict moves with them, so a jump that is planned is the jump that is made.
import { blocksOf } from './blocks.js';
import { type Level, Tile } from './level.js';
import { Blocked, type Box, groundUnder, sweepBox } from './mover.js';

/** A box that can fall and stand. `vy` is in tiles a second, and points down. */
export interface SideViewBody extends Box {
  vy: number;
  onFloor: boolean;
}

/** Returns how much of a move along one axis a body can make before it meets something that is not a tile. */
export type ClearDistance<Body> = (body: Body, box: Box, axis: 'x' | 'y', move: number) => number;

/** A body that drops through a one-way tile is first moved down by this much, which puts its feet below the tile's top. */
export const DROP_NUDGE = 0.001;
/** In tiles. Floors that are drawn by hand seldom meet exactly, so a walker steps up onto one that is this much higher. */
const MAX_STEP_HEIGHT = 0.1;
/** In tiles a second. Nothing moves faster along an axis. */
export const TOP_SPEED = 1e6;

/**
 * Speeds a body up for `dt` seconds of gravity, and returns how far it falls in that time. The distance uses the speed
 * at the middle of the step, so that a jump has the same arc whatever the length of a tick.
 */
export function applyGravity(body: SideViewBody, gravity: number, dt: number): number {
  const fall = (body.vy + (gravity * dt) / 2) * dt;
  body.vy = Math.min(Math.max(body.vy + gravity * dt, -TOP_SPEED), TOP_SPEED);
  return fall;
}

/**
 * Moves a body through a level, stops its rise at a ceiling and its fall at a floor, and sets `onFloor`. Returns the
 * sides on which the body was blocked, as `moveBox` does. The body must not start in a wall.
 */
export function moveInSideView<Body extends SideViewBody>(
  level: Level,
  body: Body,
  dx: number,
  dy: number,
  clearDistance?: ClearDistance<Body>,
): number {
  const isWalking = body.onFloor && dy >= 0;
  let blocked = 0;
  if (isWalking || clearDistance) {
    // The sideways move comes first, so a body that walks off a ledge is clear of it before it falls.
    if (dx !== 0) {
      const across = clearDistance ? clearDistance(body, body, 'x', dx) : dx;
      blocked =
        isWalking && stepHeightIn(level) > 0 ? walkOverSteps(level, body, across) : sweepBox(level, body, across, 0);
    }
    // Most bodies spend most ticks on the floor, where there is no need to move them down onto it.
    if (isWalking && groundUnder(level, body) !== Tile.empty) {
      body.vy = 0;
      return dy > 0 ? blocked | Blocked.down : blocked;
    }
    const clear = clearDistance ? clearDistance(body, body, 'y', dy) : dy;
    blocked |= sweepBox(level, body, 0, clear) | (clear === dy ? 0 : dy > 0 ? Blocked.down : Blocked.up);
    body.onFloor = (blocked & Blocked.down) !== 0;
  } else {
    blocked = sweepBox(level, body, dx, dy);
    body.onFloor = false;
  }
  if (blocked & Blocked.up) body.vy = Math.max(body.vy, 0);
  body.onFloor ||= body.vy >= 0 && groundUnder(level, body) !== Tile.empty;
  if (body.onFloor || blocked & Blocked.down) body.vy = Math.min(body.vy, 0);
  return blocked;
}

/** Returns the height of the steps that a walker goes over. A level that has only whole tiles has no such steps. */
export function stepHeightIn(level: Level): number {
  return blocksOf(level) ? MAX_STEP_HEIGHT : 0;
}

/** Moves a box sideways. If it is stopped or loses its floor, it tries the move again from a little higher up. */
function walkOverSteps(level: Level, box: Box, dx: number): number {
  const { x, y, width, height } = box;
  const blocked = sweepBox(level, box, dx, 0);
  if (blocked === 0 && groundUnder(level, box) !== Tile.empty) return 0;
  const raised = { x, y, width, height };
  sweepBox(level, raised, 0, -MAX_STEP_HEIGHT);
  const blockedWhenRaised = sweepBox(level, raised, dx, 0);
  const hasLanded = sweepBox(level, raised, 0, y - raised.y) !== 0;
  if (!hasLanded || Math.abs(raised.x - x) < Math.abs(box.x - x)) return blocked;
  box.x = raised.x;
  box.y = raised.y;
  return blockedWhenRaised;
}
