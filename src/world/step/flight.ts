import { moveBox } from '../../level/index.js';
import { clearFraction, type ObstructedLevel, shapeOfBox } from '../../level/internal.js';
import type { Hit } from '../actor.js';
import { boxAround } from '../actors/footprint.js';
import type { LiveActor } from '../actors/live-actor.js';
import { DEADLY_DEPTH, SPEEDS } from '../rules.js';

/** Moves a projectile. Top-down, gravity works on its height, and walls are of any height. */
export function fly(shot: LiveActor, pull: number, dt: number): void {
  const { isTopDown, level } = shot.world;
  const extras = isTopDown ? shot.needExtras() : undefined;
  const fall = ((extras ? -extras.vz : shot.vy) + (pull * dt) / 2) * dt;
  const isLow = extras !== undefined && fall > 0 && fall >= extras.z;
  const aloft = extras && isLow ? Math.max(extras.z, 0) / fall : 1;
  const clear = shot.world.physics
    ? shareBeforeProp(shot, shot.vx * dt * aloft, extras ? shot.vy * dt * aloft : fall)
    : 1;
  const share = aloft * clear;
  const lands = isLow && clear === 1;
  const dx = shot.vx * dt * share;
  const dy = extras ? shot.vy * dt * share : fall * clear;

  let isStopped = lands;
  if (shot.spec.walls === 'pass') {
    shot.x += dx;
    shot.y += dy;
  } else if (extras) {
    const box = boxAround(shot, true, shot);
    const inside = Math.min(Math.max(dy, box.height - box.y), level.height - box.y);
    isStopped =
      moveBox(level, box, dy === 0 ? dx : dx * Math.max(Math.min(inside / dy, 1), 0), inside, true) !== 0 ||
      inside !== dy ||
      lands;
    shot.x = box.x;
    shot.y = box.y - shot.width / 2;
  } else isStopped = moveBox(level, shot, dx, dy, true) !== 0;

  const kept = decay(shot.build.stats.drag * dt);
  shot.vx *= kept;
  shot.vy = limited((shot.vy + (extras ? 0 : pull * dt)) * kept);
  if (extras) {
    extras.z = lands ? 0 : extras.z - fall * share;
    extras.vz = limited((extras.vz - pull * dt) * kept);
  }

  // One that stuck in a prop would hang in the air once that had moved.
  if (clear < 1 && !isStopped) shot.shatter();
  else if (isStopped && shot.spec.walls === 'stick') shot.world.afterTick(stick.bind(undefined, shot));
  else if (isStopped) shot.shatter();
  const half = shot.width / 2;
  const isLostAbove = shot.y < 0 && dy < 0 && (pull <= 0 || isTopDown);
  if (isLostAbove || shot.x + half < 0 || shot.x - half > level.width || shot.y > level.height + DEADLY_DEPTH)
    shot.remove();
}

/** Runs a projectile's `die`, after the hit phase. One that has stuck has had its turn. */
export function endFlight(shot: LiveActor, hit?: Hit): void {
  const { world, spec, extras } = shot;
  if (spec.isProjectile && spec.rules.die && !extras?.stuck) world.afterTick(die.bind(undefined, shot, hit));
}

/** A change of level may have taken it away since. */
function die(shot: LiveActor, hit: Hit | undefined): void {
  if (shot.world.actor(shot.id) === shot) shot.world.runKindRule(shot, 'die', hit);
}

function limited(speed: number): number {
  return Math.min(Math.max(speed, SPEEDS.min), SPEEDS.max);
}

function shareBeforeProp(shot: LiveActor, dx: number, dy: number): number {
  const { obstacles } = shot.level as ObstructedLevel;
  if (!obstacles || shot.spec.walls === 'pass') return 1;
  return clearFraction(obstacles, shapeOfBox(boxAround(shot, shot.world.isTopDown, shot)), dx, dy);
}

/** This waits for the hit phase, in which it may yet turn out to have met a body on the way. */
function stick(shot: LiveActor): void {
  if (shot.expiresIn === 0) return;
  endFlight(shot);
  shot.vx = 0;
  shot.vy = 0;
  shot.expireIn(shot.build.stats.lifetime);
  Object.assign(shot.needExtras(), { stuck: true, vz: 0 });
}

/** e to the power of -x, near enough for one tick, and the same in every engine. */
function decay(x: number): number {
  return 1 / (1 + x * (1 + x * (1 / 2 + x / 6)));
}
