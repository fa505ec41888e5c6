// The motion strategy of a side view, in which things fall down the screen and stand on tiles.
import { toSeconds } from '../../core/index.js';
import { type Box, type ClipBox, type Level, moveBox, type Point, Tile } from '../../level/index.js';
import {
  applyGravity,
  blocksNear,
  canClimbAt,
  DROP_NUDGE,
  groundUnder,
  isInWall,
  moveInSideView,
  moveOnLadder,
  overlapsAlongX,
  overlapsArea,
  platformUnder,
  topBetween,
} from '../../level/internal.js';
import { DEADLY_DEPTH, PLACEMENT_LIMITS } from '../constants.js';
import type { Size } from '../definitions/scene.js';
import { isCarried } from '../state/relations.js';
import type { ActorState, MotionStrategy } from '../state/state.js';
import { clearDistance, hasBlockers } from './collision.js';
import { setHealth } from './health.js';
import {
  applyKnockback,
  blockEdgesNear,
  coordinatesNear,
  dragFactor,
  endProjectileMove,
  fractionBeforeProp,
  gravityOn,
  hasRoomToLetGo,
  moveOutOfWalls,
  positionAt,
  setVelocity,
} from './motion.js';

/** In tiles. An object that is placed by eye may be this far below the slope that it is meant to stand on. */
const PLACING_TOLERANCE = 0.5;
/** In tiles. Boxes that are this near to each other touch. */
const TOUCHING = 1e-6;

class SideView implements MotionStrategy {
  readonly perspective = 'side';
  readonly hasGravity = true;
  readonly spawnOffset = 0;

  sizeAlongY(_depth: number, height: number): number {
    return height;
  }

  offsetToBottom(): number {
    return 0;
  }

  offsetToMiddle(height: number): number {
    return height / 2;
  }

  freeSpotNear(level: Level, { x: wanted, y: feet }: Point, { width, height }: Size): Point | undefined {
    const y = heightOnSlopes(level, { x: wanted, y: feet, width, height });
    const { xs } = blockEdgesNear(level, { x: wanted, y, width, height });
    const x = coordinatesNear(wanted, width, xs).find((each) => !isInWall(level, { x: each, y, width, height }));
    return x === undefined ? undefined : { x, y };
  }

  isInWall(creature: ActorState): boolean {
    return isInWall(creature.world.level, creature);
  }

  isOnFloor(actor: ActorState): boolean {
    return actor.vy >= 0 && groundUnder(actor.level, actor) !== Tile.empty;
  }

  // In a side view an actor has no heading and no height above the ground.
  turnAlong(): void {}
  launch(): void {}

  moveCreature(creature: ActorState, flicks: number): void {
    const { world } = creature;
    if (creature.extras?.climbing && climbOn(creature, flicks)) return;
    const dt = toSeconds(flicks);
    const gravity = gravityOn(creature);
    const ownTime = dt * creature.speedFactor;
    const dx = creature.vx * ownTime + applyKnockback(creature, dt).x;
    const fall = applyGravity(creature, gravity, dt);
    const dy = gravity === 0 ? creature.vy * ownTime : fall;
    const limit = hasBlockers(world) ? clearDistance : undefined;
    creature.blockedSides = moveInSideView(world.level, creature, dx, dy, limit);
    // A creature that floats away stops at the highest place that a save can hold.
    if (creature.y < PLACEMENT_LIMITS.min) creature.y = PLACEMENT_LIMITS.min;
    if (creature.y < world.level.height + DEADLY_DEPTH) return;
    creature.y = world.level.height + DEADLY_DEPTH;
    creature.vy = 0;
    setHealth(creature, 0);
  }

  moveProjectile(projectile: ActorState, flicks: number): void {
    const { world, spec, vx } = projectile;
    const dt = toSeconds(flicks);
    const gravity = gravityOn(projectile);
    const fall = applyGravity(projectile, gravity, dt);
    const clear = world.physics ? fractionBeforeProp(projectile, vx * dt, fall) : 1;
    const dx = vx * dt * clear;
    const dy = fall * clear;
    let hitWall = false;
    if (spec.walls === 'pass') {
      projectile.x += dx;
      projectile.y += dy;
    } else hitWall = moveBox(world.level, projectile, dx, dy, true) !== 0;

    const kept = dragFactor(projectile, dt);
    projectile.vx *= kept;
    projectile.vy *= kept;
    const hitPlatform = hitWall && world.level.platforms !== undefined && touchesPlatform(world.level, projectile);
    endProjectileMove(projectile, hitWall && !hitPlatform, hitPlatform || clear < 1, dy < 0 && gravity <= 0);
  }

  hitboxCentre(owner: ActorState, box: ClipBox): Point {
    return { x: owner.x + box.x * owner.facing, y: owner.y - owner.height / 2 + box.y };
  }

  canStrike(): boolean {
    return true;
  }

  hitDirection(attacker: ActorState, victim: ActorState, time: number): Point {
    const apart = positionAt(victim, time).x - positionAt(attacker, time).x;
    const isInFlight = attacker.spec.isProjectile && attacker.vx !== 0;
    return { x: Math.abs(apart) > 1e-9 && !isInFlight ? Math.sign(apart) : attacker.facing, y: 0 };
  }

  knockBack(victim: ActorState, direction: Point, speed: number): void {
    victim.knockbackX = direction.x * speed;
  }
}

export const SIDE_VIEW: MotionStrategy = new SideView();

/** A body that is placed with its middle on a slope has a corner in the ground. Returns the y at which it rests instead. */
function heightOnSlopes(level: Level, { x, y, width }: Box): number {
  const [left, right] = [x - width / 2, x + width / 2];
  const highest = y - width / 2 - PLACING_TOLERANCE;
  const tops = blocksNear(level, left, highest, right, y)
    .filter((block) => block.corners && overlapsAlongX(block, left, right))
    .map((block) => topBetween(block, left, right));
  return Math.min(y, ...tops.filter((top) => top >= highest));
}

function touchesPlatform(level: Level, { x, y, width, height }: Box): boolean {
  const area = [x - width / 2 - TOUCHING, y - height - TOUCHING, x + width / 2 + TOUCHING, y + TOUCHING] as const;
  return blocksNear(level, ...area).some((block) => block.platform !== undefined && overlapsArea(block, ...area));
}

/** Starts a creature's drop through the one-way floor that it stands on, and returns whether it stands on one. */
export function dropThrough(creature: ActorState): boolean {
  const { level } = creature.world;
  if (groundUnder(level, creature) !== Tile.oneWay) return false;
  // The creature keeps the speed of a platform that is going down, or that platform would get under its feet again.
  const platform = platformUnder(level, creature);
  if (platform) creature.vy = Math.max(creature.vy, platform.descentAt(level.time ?? 0));
  creature.y += DROP_NUDGE;
  creature.onFloor = false;
  return true;
}

/** Has a creature take hold of the ladder that it is at, and returns whether it did. */
export function climb(creature: ActorState, vx: number, vy: number): boolean {
  const { level, motion } = creature.world;
  const isFree = !creature.spec.isProjectile && !creature.mount && !isCarried(creature);
  const { x, y, height, stats } = creature;
  if (!motion.hasGravity || !isFree || !canClimbAt(level, { x, y, width: stats.climbWidth, height }, vy)) return false;
  setVelocity(creature, vx, vy);
  creature.ensureExtras().climbing = true;
  return true;
}

/** Moves a creature along its ladder. If the creature has lost its hold, it does not move, and this returns false. */
function climbOn(creature: ActorState, flicks: number): boolean {
  const { world } = creature;
  const extras = creature.ensureExtras();
  const isSlain = creature.health === 0;
  extras.climbing = canClimbAt(world.level, creature, 0) && !(isSlain && hasRoomToLetGo(creature));
  // A creature that lets go may be wider than it was on the ladder.
  if (!extras.climbing) return !moveOutOfWalls(creature);
  const dt = toSeconds(flicks);
  const ownTime = dt * creature.speedFactor;
  const dx = creature.vx * ownTime + applyKnockback(creature, dt).x;
  const limit = hasBlockers(world) ? clearDistance : undefined;
  extras.climbing = moveOnLadder(world.level, creature, dx, creature.vy * ownTime, limit);
  if (!extras.climbing) moveOutOfWalls(creature);
  return true;
}
