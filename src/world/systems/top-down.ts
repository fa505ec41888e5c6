// The motion strategy of a top-down view. Creatures stay on the ground, projectiles have a height, and walls are of any height.
import { hypot, toSeconds } from '../../core/index.js';
import { type Box, type ClipBox, castRay, type Level, moveBox, type Point, Tile } from '../../level/index.js';
import { blocksNear, isInWall, isPastTopOrBottom, mostSolidTileIn, sweepBox } from '../../level/internal.js';
import type { Size } from '../definitions/scene.js';
import type { ActorState, MotionStrategy } from '../state/state.js';
import { clearDistance, hasBlockers, mayMeetBlocker, SHORT_MOVE } from './collision.js';
import {
  applyKnockback,
  blockEdgesNear,
  boxAround,
  coordinatesNear,
  dragFactor,
  endProjectileMove,
  fractionBeforeProp,
  gravityOn,
  limitSpeed,
  positionAt,
} from './motion.js';

/** A scratch box, reused to avoid allocating. */
const footprint = { x: 0.5, y: 0.5, width: 0.5, height: 0.5 };

class TopDown implements MotionStrategy {
  readonly perspective = 'top-down';
  readonly hasGravity = false;
  readonly spawnOffset = 0.5;

  sizeAlongY(depth: number): number {
    return depth;
  }

  offsetToBottom(depth: number): number {
    return depth / 2;
  }

  offsetToMiddle(): number {
    return 0;
  }

  freeSpotNear(level: Level, point: Point, size: Size): Point | undefined {
    const edges = blockEdgesNear(level, boxAround(this, point, size));
    const xs = coordinatesNear(point.x, size.width, edges.xs);
    const spots = coordinatesNear(point.y, size.depth ?? size.width, edges.ys).flatMap((y) =>
      xs.map((x) => ({ x, y })),
    );
    return spots.find((spot) => {
      const box = boxAround(this, spot, size);
      return !isInWall(level, box) && box.y <= level.height && box.y >= box.height;
    });
  }

  isInWall(creature: ActorState): boolean {
    const box = footprintOf(creature);
    const { level } = creature.world;
    return isInWall(level, box) || isPastTopOrBottom(level, box);
  }

  isOnFloor(): boolean {
    return true;
  }

  turnAlong(actor: ActorState, vx: number, vy: number): void {
    actor.ensureExtras().headAlong(vx, vy);
  }

  launch(projectile: ActorState, z: number, vz: number): void {
    Object.assign(projectile.ensureExtras(), { z, fromZ: z, vz });
  }

  moveCreature(creature: ActorState, flicks: number): void {
    const dt = toSeconds(flicks);
    const ownTime = dt * creature.speedFactor;
    const knockback = applyKnockback(creature, dt);
    const dx = creature.vx * ownTime + knockback.x;
    const wantedDy = creature.vy * ownTime + knockback.y;
    creature.blockedSides = 0;
    if (dx === 0 && wantedDy === 0) return;
    const { level } = creature.world;
    const half = creature.depth / 2;
    const box = footprintOf(creature);
    // The mover leaves the level's top and bottom open, but from above they are walls.
    const dy = Math.min(Math.max(wantedDy, half - creature.y), level.height - half - creature.y);
    if (Math.abs(dx) < SHORT_MOVE && Math.abs(dy) < SHORT_MOVE && isInTheOpen(creature)) {
      box.x += dx;
      box.y += dy;
    } else if (!hasBlockers(creature.world)) creature.blockedSides = sweepBox(level, box, dx, dy);
    else {
      creature.blockedSides = sweepBox(level, box, clearDistance(creature, box, 'x', dx), 0);
      creature.blockedSides |= sweepBox(level, box, 0, clearDistance(creature, box, 'y', dy));
    }
    creature.x = box.x;
    creature.y = box.y - half;
  }

  moveProjectile(projectile: ActorState, flicks: number): void {
    const { world, spec, vx, vy } = projectile;
    const extras = projectile.ensureExtras();
    const dt = toSeconds(flicks);
    const gravity = gravityOn(projectile);
    const fall = (-extras.vz + (gravity * dt) / 2) * dt;
    const reachesGround = fall > 0 && fall >= extras.z;
    const airborne = reachesGround ? Math.max(extras.z, 0) / fall : 1;
    const clear = world.physics ? fractionBeforeProp(projectile, vx * dt * airborne, vy * dt * airborne) : 1;
    const share = airborne * clear;
    const lands = reachesGround && clear === 1;
    const dx = vx * dt * share;
    const dy = vy * dt * share;
    let hitWall = false;
    if (spec.walls === 'pass') {
      projectile.x += dx;
      projectile.y += dy;
    } else hitWall = flyUntilWall(projectile, dx, dy);

    const kept = dragFactor(projectile, dt);
    projectile.vx *= kept;
    // Adding 0 turns -0 into 0, so that a shot to the left has an angle of π and not -π.
    projectile.vy = (vy + 0) * kept;
    extras.z = lands ? 0 : extras.z - fall * share;
    extras.vz = limitSpeed((extras.vz - gravity * dt) * kept);
    endProjectileMove(projectile, hitWall || lands, clear < 1, dy < 0);
  }

  hitboxCentre({ x, y, gaze }: ActorState, box: ClipBox): Point {
    return { x: x + gaze.x * box.x - gaze.y * box.y, y: y + gaze.y * box.x + gaze.x * box.y };
  }

  canStrike(attacker: ActorState, victim: ActorState, time: number): boolean {
    return castRay(attacker.level, positionAt(attacker, time), positionAt(victim, time)) === 1;
  }

  hitDirection(attacker: ActorState, victim: ActorState, time: number): Point {
    const [from, to] = [positionAt(attacker, time), positionAt(victim, time)];
    const x = to.x - from.x;
    const y = to.y - from.y;
    const length = hypot(x, y);
    return length > 1e-9 && !attacker.spec.isProjectile ? { x: x / length, y: y / length } : attacker.gaze;
  }

  knockBack(victim: ActorState, direction: Point, speed: number): void {
    victim.knockbackX = direction.x * speed;
    victim.ensureExtras().knockbackY = direction.y * speed;
  }
}

export const TOP_DOWN: MotionStrategy = new TopDown();

/** Fills the scratch box with a creature's footprint. */
function footprintOf(creature: ActorState): Box {
  const { width, depth } = creature;
  footprint.x = creature.x;
  footprint.y = creature.y + depth / 2;
  footprint.width = width;
  footprint.height = depth;
  return footprint;
}

/** Whether nothing is within a short move of a creature. This lets most of a crowd skip the mover. */
function isInTheOpen(creature: ActorState): boolean {
  const { x, y, world } = creature;
  const reach = Math.max(creature.width, creature.depth) / 2 + SHORT_MOVE;
  const left = Math.floor(x - reach);
  const top = Math.floor(y - reach);
  const tile = mostSolidTileIn(world.level, left, Math.floor(x + reach), top, Math.floor(y + reach));
  if (tile !== Tile.empty || blocksNear(world.level, left, top, x + reach, y + reach).length) return false;
  return !(hasBlockers(world) && mayMeetBlocker(creature));
}

/** Moves a projectile, and returns whether a wall or the level's top or bottom stopped it. */
function flyUntilWall(projectile: ActorState, dx: number, dy: number): boolean {
  const { level } = projectile.world;
  const box = boxAround(TOP_DOWN, projectile, projectile);
  const insideDy = Math.min(Math.max(dy, box.height - box.y), level.height - box.y);
  const insideDx = dy === 0 ? dx : dx * Math.max(Math.min(insideDy / dy, 1), 0);
  const isStopped = moveBox(level, box, insideDx, insideDy, true) !== 0 || insideDy !== dy;
  projectile.x = box.x;
  projectile.y = box.y - projectile.depth / 2;
  return isStopped;
}
