// How a body falls, walks, climbs and lands in a side view. A world moves its creatures with these functions, and the jump
// planner and the bots' map predict moves with them, so a jump that is planned is the jump that is made.
import { hasLadderUnderfoot, overlapsLadder, reachesLadder } from './ladders.js';
import { type Box, type Level, Tile } from './level.js';
import { Blocked, groundUnder, isInWall, sweepBox, walkBox } from './mover.js';
import { SKIN } from './rectangles.js';

/** A box that can fall and stand. `vy` is in tiles a second, and points down. */
export interface SideViewBody extends Box {
  vy: number;
  onFloor: boolean;
}

/** Returns how much of a move along one axis a body can make before it meets something that is not a tile. */
export type ClearDistance<Body> = (body: Body, box: Box, axis: 'x' | 'y', move: number) => number;

/** A body that drops through a one-way tile is first moved down by this much, which puts its feet below the tile's top. */
export const DROP_NUDGE = 0.001;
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
      blocked = isWalking ? walkBox(level, body, across) : sweepBox(level, body, across, 0);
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

/** Whether a body can climb at a speed that points down. It can hold on at any ladder, but cannot go past the ladder's ends. */
export function canClimbAt(level: Level, body: Readonly<Box>, vy: number): boolean {
  if (vy < 0) return overlapsLadder(level, body);
  if (vy === 0) return reachesLadder(level, body);
  const ground = groundUnder(level, body);
  if (ground === Tile.empty) return reachesLadder(level, body);
  // A body with a foot on the rim of a ladder's hole can take hold too, if it will fit once it has drifted to the middle.
  return (ground === Tile.oneWay || body.width <= 1) && hasLadderUnderfoot(level, body);
}

/** Returns the nearest x at which a box fits with its middle still in its column, as a wide body does beside a ladder's wall. */
export function placeBesideLadder(level: Level, box: Readonly<Box>): number | undefined {
  const column = Math.floor(box.x);
  const xs = [box.x, column + box.width / 2, column + 1 - box.width / 2];
  return xs.find((x) => Math.floor(x) === column && !isInWall(level, { ...box, x }));
}

/**
 * Moves a body that holds on to a ladder, and returns whether it still does. It lets go when it stands at the ladder's
 * top, when it comes down onto a floor, and when it moves out of reach of the ladder.
 */
export function moveOnLadder<Body extends SideViewBody>(
  level: Level,
  body: Body,
  dx: number,
  dy: number,
  clearDistance?: ClearDistance<Body>,
): boolean {
  // A body that fits within the ladder's column drifts to the middle of it, so that it can pass a hole in a floor.
  const toMiddle = Math.min(Math.max(Math.floor(body.x) + 0.5 - body.x, -Math.abs(dy)), Math.abs(dy));
  const across = dx === 0 && body.width <= 1 ? toMiddle : dx;
  sweepBox(level, body, clearDistance ? clearDistance(body, body, 'x', across) : across, 0);
  const down = clearDistance ? clearDistance(body, body, 'y', dy) : dy;
  // The move is made a row at a time, because each row may be the ladder's end or have a floor to pass through.
  const goal = body.y + down;
  while (Math.abs(goal - body.y) > SKIN && canClimbAt(level, body, down)) {
    const next =
      down > 0 ? Math.min(Math.floor(body.y + SKIN) + 1, goal) : Math.max(Math.ceil(body.y - SKIN) - 1, goal);
    if (down > 0 && groundUnder(level, body) === Tile.oneWay) body.y = Math.min(body.y + 4 * SKIN, next);
    if (sweepBox(level, body, 0, next - body.y) === Blocked.up) break;
    if (down > 0 && groundUnder(level, body) === Tile.solid) break;
  }
  body.onFloor = false;
  if (canClimbAt(level, body, dy)) return true;
  body.vy = 0;
  if (Math.abs(body.y - Math.round(body.y)) <= SKIN) body.y = Math.round(body.y);
  body.onFloor = groundUnder(level, body) !== Tile.empty;
  return false;
}
