import { toSeconds } from '../core/index.js';
import { Blocked, groundUnder, type Level, moveBox, Tile } from '../level/index.js';
import type { LiveActor } from './live-actor.js';
import { DEADLY_DEPTH, GRAVITY, KNOCKBACK_DRAG, SPEEDS } from './rules.js';

/** Moves an actor through `flicks` of its own time. */
export function moveActor(actor: LiveActor, level: Level, flicks: number): void {
  actor.fromX = actor.x;
  actor.fromY = actor.y;
  if (flicks === 0) return;
  const dt = toSeconds(flicks);
  const pull = GRAVITY * actor.build.stats.gravity * actor.weight;
  const { staggered } = actor;
  const dx = (staggered ? 0 : actor.vx * dt) + (actor.push === 0 ? 0 : slide(actor, dt));
  // With the half step, a jump has the same arc at any time scale.
  const dy = staggered && pull === 0 ? 0 : (actor.vy + (pull * dt) / 2) * dt;
  actor.vy = Math.min(Math.max(actor.vy + pull * dt, SPEEDS.min), SPEEDS.max);
  if (actor.spec.isProjectile) fly(actor, level, dx, dy, pull);
  else walk(actor, level, dx, dy);
}

function slide(actor: LiveActor, dt: number): number {
  const speed = Math.abs(actor.push);
  const time = Math.min(dt, speed / KNOCKBACK_DRAG);
  const left = time < dt ? 0 : Math.max(speed - KNOCKBACK_DRAG * dt, 0);
  const direction = Math.sign(actor.push);
  actor.push = direction * left;
  return (direction * (speed + left) * time) / 2;
}

function walk(actor: LiveActor, level: Level, dx: number, dy: number): void {
  let blocked = 0;
  if (actor.onFloor && dy >= 0) {
    // Most actors spend most ticks on the floor, where they need not be swept down onto it.
    if (dx !== 0) moveBox(level, actor, dx, 0);
    if (groundUnder(level, actor) !== Tile.empty) {
      actor.vy = 0;
      return;
    }
    blocked = moveBox(level, actor, 0, dy);
  } else blocked = moveBox(level, actor, dx, dy);
  if (blocked & Blocked.up) actor.vy = Math.max(actor.vy, 0);
  actor.onFloor = actor.vy >= 0 && groundUnder(level, actor) !== Tile.empty;
  if (actor.onFloor || blocked & Blocked.down) actor.vy = Math.min(actor.vy, 0);
  if (actor.y >= level.height + DEADLY_DEPTH) {
    actor.y = level.height + DEADLY_DEPTH;
    actor.vy = 0;
    actor.health = 0;
  }
}

function fly(actor: LiveActor, level: Level, dx: number, dy: number, pull: number): void {
  if (actor.spec.passesWalls) {
    actor.x += dx;
    actor.y += dy;
  } else if (moveBox(level, actor, dx, dy, true) !== 0) actor.shatter();

  const half = actor.width / 2;
  const isLostAbove = actor.y < 0 && dy < 0 && pull <= 0;
  if (isLostAbove || actor.x + half < 0 || actor.x - half > level.width || actor.y > level.height + DEADLY_DEPTH)
    actor.remove();
}
