import { hypot, toSeconds } from '../../core/index.js';
import { moveBox, type Point, Tile } from '../../level/index.js';
import { applyGravity, mostSolidTileIn, moveInSideView } from '../../level/internal.js';
import type { LiveActor } from '../actors/live-actor.js';
import { DEADLY_DEPTH, GRAVITY, KNOCKBACK_DRAG } from '../rules.js';
import { clearRun, hasBlockers, mayMeetBlocker, noteMove, SHORT_STEP } from './blocking.js';
import { fly } from './flight.js';

const STILL: Point = { x: 0, y: 0 };
/** Lent to each stroll in turn. */
const footprint = { x: 0.5, y: 0.5, width: 0.5, height: 0.5 };

/** Moves an actor through `flicks` of its own time. */
export function moveActor(actor: LiveActor, flicks: number): void {
  const { extras, world } = actor;
  actor.fromX = actor.x;
  actor.fromY = actor.y;
  if (extras) extras.fromZ = extras.z;
  if (flicks === 0 || extras?.stuck || extras?.mount) return;
  if (actor.spec.isProjectile) {
    fly(actor, pullOn(actor), toSeconds(flicks));
    return;
  }
  // These are given flicks, as a fraction that is passed to a function may be put on the heap.
  if (world.isTopDown) stroll(actor, flicks);
  else walk(actor, flicks);
  if (world.setup.blockers.size > 0) noteMove(actor);
}

/** A rider's wish to move becomes its mount's. */
export function steerMount(rider: LiveActor): void {
  const { mount } = rider;
  if (!mount?.isAlive() || !rider.isAlive()) rider.ride();
  else if (!rider.thinking) mount.move(0, rider.world.isTopDown ? 0 : mount.vy);
  else mount.move(rider.vx, rider.world.isTopDown ? rider.vy : mount.vy);
}

export function seatOnMount(rider: LiveActor): void {
  const { mount, world } = rider;
  if (!mount) return;
  const seat = mount.build.stats.seat - rider.build.stats.sitsLower;
  rider.x = mount.x;
  rider.y = world.isTopDown ? mount.y : mount.y - seat;
  rider.push = 0;
  rider.onFloor = mount.onFloor;
  Object.assign(rider.needExtras(), { z: world.isTopDown ? seat : 0, pushY: 0, heading: mount.heading });
}

function pullOn(actor: LiveActor): number {
  return GRAVITY * actor.build.stats.gravity * actor.weight;
}

/** What its own velocity is multiplied by. */
function vigourOf(actor: LiveActor): number {
  const { extras } = actor;
  if (actor.staggered) return 0;
  return extras ? Number(extras.thinking || actor.rider !== undefined) * extras.speedFactor : 1;
}

function thrownIn(actor: LiveActor, dt: number): Point {
  return actor.push === 0 && !actor.extras?.pushY ? STILL : slide(actor, dt);
}

/** How far knockback carries an actor in `dt`, as it wears off. */
function slide(actor: LiveActor, dt: number): Point {
  const { push, extras } = actor;
  const pushY = extras?.pushY ?? 0;
  const speed = hypot(push, pushY);
  const time = Math.min(dt, speed / KNOCKBACK_DRAG);
  const left = time < dt ? 0 : Math.max(1 - (KNOCKBACK_DRAG * dt) / speed, 0);
  actor.push = push * left;
  if (extras) extras.pushY = pushY * left;
  return { x: (push * (1 + left) * time) / 2, y: (pushY * (1 + left) * time) / 2 };
}

function stroll(actor: LiveActor, flicks: number): void {
  const dt = toSeconds(flicks);
  const ownTime = dt * vigourOf(actor);
  const thrown = thrownIn(actor, dt);
  const dx = actor.vx * ownTime + thrown.x;
  const dy = actor.vy * ownTime + thrown.y;
  if (dx === 0 && dy === 0) return;
  const { level } = actor.world;
  const half = actor.width / 2;
  const box = footprint;
  box.x = actor.x;
  box.y = actor.y + half;
  box.width = box.height = actor.width;
  const inside = Math.min(Math.max(dy, half - actor.y), level.height - half - actor.y);
  if (Math.abs(dx) < SHORT_STEP && Math.abs(inside) < SHORT_STEP && isInTheOpen(actor)) {
    box.x += dx;
    box.y += inside;
  } else if (!hasBlockers(actor.world)) moveBox(level, box, dx, inside);
  else {
    moveBox(level, box, clearRun(actor, box, 'x', dx), 0);
    moveBox(level, box, 0, clearRun(actor, box, 'y', inside));
  }
  actor.x = box.x;
  actor.y = box.y - half;
}

/** From above: whether nothing is within a short step of an actor. Most of a crowd can then skip the mover. */
function isInTheOpen(actor: LiveActor): boolean {
  const { x, y, world } = actor;
  const reach = actor.width / 2 + SHORT_STEP;
  const tile = mostSolidTileIn(
    world.level,
    Math.floor(x - reach),
    Math.floor(x + reach),
    Math.floor(y - reach),
    Math.floor(y + reach),
  );
  return tile === Tile.empty && !(hasBlockers(world) && mayMeetBlocker(actor));
}

function walk(actor: LiveActor, flicks: number): void {
  const dt = toSeconds(flicks);
  const pull = pullOn(actor);
  const ownTime = dt * vigourOf(actor);
  const dx = actor.vx * ownTime + thrownIn(actor, dt).x;
  const dy = pull === 0 ? actor.vy * ownTime : applyGravity(actor, pull, dt);
  const { level } = actor.world;
  moveInSideView(level, actor, dx, dy, hasBlockers(actor.world) ? clearRun : undefined);
  if (actor.y >= level.height + DEADLY_DEPTH) {
    actor.y = level.height + DEADLY_DEPTH;
    actor.vy = 0;
    actor.health = 0;
  }
}
