// The parts of motion that both perspectives share. side-view.ts and top-down.ts hold the rest.
import { hypot, inArgument } from '../../core/index.js';
import type { Box, Level, Point } from '../../level/index.js';
import {
  blocksNear,
  clearFraction,
  nearestFreePlace,
  type ObstructedLevel,
  placeBesideLadder,
  shapeOfBox,
} from '../../level/internal.js';
import { DEADLY_DEPTH, GRAVITY, KNOCKBACK_DRAG, PLACEMENT_LIMITS, SPEED_LIMITS } from '../constants.js';
import type { Size } from '../definitions/scene.js';
import type { ActorState, MotionStrategy, Origin } from '../state/state.js';
import { breakProjectile, endFlight, expireIn } from './health.js';
import { postpone } from './hooks.js';

const NO_MOVE: Point = { x: 0, y: 0 };
const MAX_NEARBY_COORDINATES = 9;

/** The box that the mover sees: a body from the side, or its footprint from above. */
export function boxAround(motion: MotionStrategy, { x, y }: Point, { width, height, depth = width }: Size): Box {
  return { x, y: y + motion.offsetToBottom(depth), width, height: motion.sizeAlongY(depth, height) };
}

/** A coordinate, followed by the nearest ones at which a body of this width is flush with a tile or one of `edges`. */
export function coordinatesNear(at: number, width: number, edges: readonly number[]): number[] {
  const all = [at];
  for (const edge of edges) if (Math.abs(edge - at) < width) all.push(edge <= at ? edge + width / 2 : edge - width / 2);
  for (let gap = 0; gap < width / 2; gap++)
    all.push(Math.floor(at) - gap + width / 2, Math.floor(at) + 1 + gap - width / 2);
  return all.sort((a, b) => Math.abs(a - at) - Math.abs(b - at)).slice(0, MAX_NEARBY_COORDINATES);
}

/** Returns the edges of the blocks that are around a box, along each axis. Edges that lie on the grid are left out. */
export function blockEdgesNear(level: Level, { x, y, width, height }: Box): { xs: number[]; ys: number[] } {
  const near = blocksNear(level, x - width, y - 1.5 * height, x + width, y + height / 2);
  const offGrid = (edges: number[]): number[] => [...new Set(edges)].filter((edge) => !Number.isInteger(edge));
  return {
    xs: offGrid(near.flatMap(({ left, right }) => [left, right])),
    ys: offGrid(near.flatMap(({ top, bottom }) => [top, bottom])),
  };
}

/** A creature that is narrower on a ladder stays on that ladder while it is in a gap that its full width does not fit. */
export function hasRoomToLetGo({ world, x, y, stats: { width, height, climbWidth } }: ActorState): boolean {
  return climbWidth === width || placeBesideLadder(world.level, { x, y, width, height }) !== undefined;
}

/** An actor that is climbing lets go of its ladder, if it has room to. */
export function setVelocity(actor: ActorState, vx: number, vy: number): void {
  if (actor.extras?.climbing) actor.extras.climbing = !hasRoomToLetGo(actor);
  actor.vx = vx;
  actor.vy = vy;
  actor.world.motion.turnAlong(actor, vx, vy);
  if (vx !== 0 && !actor.extras?.gaze) actor.rawFacing = vx < 0 ? -1 : 1;
}

/** Every way of putting an actor somewhere comes through here, so this checks the place itself. */
export function teleport(actor: ActorState, x: number, y: number): void {
  inArgument.number(x, 'teleport › x', PLACEMENT_LIMITS);
  inArgument.number(y, 'teleport › y', PLACEMENT_LIMITS);
  place(actor, x, y);
  moveOutOfWalls(actor);
}

/**
 * Moves a creature that is in a wall to the nearest free place. It returns false if the level has no room for the
 * creature, which then stays where it is. A projectile is left alone, because its kind says what it does at a wall.
 */
export function moveOutOfWalls(actor: ActorState): boolean {
  // Nearly every creature is clear of the walls, and this much is small enough for V8 to inline.
  return actor.spec.isProjectile || !actor.world.motion.isInWall(actor) || moveToFreePlace(actor);
}

function moveToFreePlace(creature: ActorState): boolean {
  const { level, motion } = creature.world;
  const free = nearestFreePlace(level, boxAround(motion, creature, creature), !motion.hasGravity);
  if (free) place(creature, free.x, free.y - motion.offsetToBottom(creature.depth));
  return free !== undefined;
}

/** Puts an actor somewhere. This does not count as a move, so nothing on the way there is hit. */
export function place(actor: ActorState, x: number, y: number): void {
  actor.x = actor.fromX = x;
  actor.y = actor.fromY = y;
  actor.onFloor = actor.world.motion.isOnFloor(actor);
  actor.world.actorList.update(actor);
}

/** Moves an actor through `flicks` of its own time. */
export function moveActor(actor: ActorState, flicks: number): void {
  const { extras, world } = actor;
  actor.fromX = actor.x;
  actor.fromY = actor.y;
  if (extras) extras.fromZ = extras.z;
  if (flicks === 0 || extras?.stuck) return;
  if (actor.spec.isProjectile) {
    world.motion.moveProjectile(actor, flicks);
    if (actor.maxHealth === 0) return;
  } else world.motion.moveCreature(actor, flicks);
  // This is `lastMoveLength` written out, because a fraction that a call returns may be allocated.
  const { actorList } = world;
  actorList.drift = Math.max(actorList.drift, Math.abs(actor.x - actor.fromX), Math.abs(actor.y - actor.fromY));
}

/** Where an actor was at a time from 0 to 1 in this tick's move. */
export function positionAt(actor: ActorState, time: number): Point {
  if (time === 1) return actor;
  return { x: actor.fromX + (actor.x - actor.fromX) * time, y: actor.fromY + (actor.y - actor.fromY) * time };
}

/** How fast an actor speeds up as it falls, in tiles a second per second. */
export function gravityOn(actor: ActorState): number {
  return GRAVITY * actor.stats.gravity * actor.rawGravityScale;
}

export function limitSpeed(speed: number): number {
  return Math.min(Math.max(speed, SPEED_LIMITS.min), SPEED_LIMITS.max);
}

/** Slows an actor's knockback for `dt` seconds, and returns how far the knockback carries the actor in that time. */
export function applyKnockback(actor: ActorState, dt: number): Point {
  // Most actors have no knockback, and this much is small enough for V8 to inline.
  return actor.knockbackX === 0 && !actor.extras?.knockbackY ? NO_MOVE : slide(actor, dt);
}

function slide(actor: ActorState, dt: number): Point {
  const { knockbackX, extras } = actor;
  const knockbackY = extras?.knockbackY ?? 0;
  const speed = hypot(knockbackX, knockbackY);
  const time = Math.min(dt, speed / KNOCKBACK_DRAG);
  const kept = time < dt ? 0 : Math.max(1 - (KNOCKBACK_DRAG * dt) / speed, 0);
  actor.knockbackX = knockbackX * kept;
  if (extras) extras.knockbackY = knockbackY * kept;
  return { x: (knockbackX * (1 + kept) * time) / 2, y: (knockbackY * (1 + kept) * time) / 2 };
}

/** The share of its speed that a projectile keeps after `dt` seconds of drag. */
export function dragFactor({ stats }: ActorState, dt: number): number {
  // This is e to the power of -x, near enough for one tick, and it is the same in every JavaScript engine.
  const x = stats.drag * dt;
  return 1 / (1 + x * (1 + x * (1 / 2 + x / 6)));
}

/** The fraction of a move, from 0 to 1, that a projectile can make before it meets a prop. */
export function fractionBeforeProp(projectile: ActorState, dx: number, dy: number): number {
  const { obstacles } = projectile.level as ObstructedLevel;
  if (!obstacles || projectile.spec.walls === 'pass') return 1;
  return clearFraction(obstacles, shapeOfBox(boxAround(projectile.world.motion, projectile, projectile)), dx, dy);
}

/** Breaks, sticks or removes a projectile that has just moved. `isEscaping` says that it rises, and will not come down. */
export function endProjectileMove(
  projectile: ActorState,
  hitWall: boolean,
  hitProp: boolean,
  isEscaping: boolean,
): void {
  const { world, spec } = projectile;
  // A projectile never sticks in a prop or a moving platform, because it would hang in the air once that had moved.
  if (hitWall && spec.walls === 'stick') postpone(world, stick.bind(undefined, projectile, projectile.origin));
  else if (hitWall || hitProp) breakProjectile(projectile);
  if (hasLeftLevel(world.level, projectile, isEscaping)) expireIn(projectile, 0);
}

export function hasLeftLevel(level: Level, { x, y, width }: Readonly<Box>, isEscaping: boolean): boolean {
  return (isEscaping && y < 0) || x + width / 2 < 0 || x - width / 2 > level.width || y > level.height + DEADLY_DEPTH;
}

/** This runs after the tick's hits, because the projectile may turn out to have met a body on its way to the wall. */
function stick(projectile: ActorState, origin: Origin): void {
  const wasReflected = projectile.origin !== origin;
  if (projectile.expiresIn === 0 || wasReflected) return;
  endFlight(projectile);
  projectile.vx = 0;
  projectile.vy = 0;
  expireIn(projectile, projectile.stats.lifetime);
  Object.assign(projectile.ensureExtras(), { stuck: true, vz: 0 });
}
