// The motion strategy of a side view, in which things fall down the screen and stand on tiles.
import { toSeconds } from '../../core/index.js';
import { type ClipBox, type Level, moveBox, type Point, Tile } from '../../level/index.js';
import { applyGravity, groundUnder, isInWall, moveInSideView } from '../../level/internal.js';
import { DEADLY_DEPTH, PLACEMENT_LIMITS } from '../constants.js';
import type { Size } from '../definitions/scene.js';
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
  positionAt,
} from './motion.js';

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

  freeSpotNear(level: Level, { x: wanted, y }: Point, { width, height }: Size): Point | undefined {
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
    endProjectileMove(projectile, hitWall, clear < 1, dy < 0 && gravity <= 0);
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
