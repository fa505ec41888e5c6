import type { Box } from '../level/index.js';
import { boxAround } from './footprint.js';
import type { LiveActor } from './live-actor.js';
import type { Simulation } from './simulation.js';

const SKIN = 1e-9;

/** Whether anything but tiles can be in an actor's way. */
export function hasBlockers({ setup, physics }: Simulation): boolean {
  return setup.blockers.size > 0 || physics !== undefined;
}

/** How much of a move along one axis is left before an actor meets another, or a prop, that blocks it. */
export function clearRun(actor: LiveActor, box: Box, axis: 'x' | 'y', move: number): number {
  const run = runAmongActors(actor, box, axis, move);
  return actor.world.physics?.clearRun(actor, box, axis, run) ?? run;
}

/** Two that overlap can part. */
function runAmongActors(actor: LiveActor, box: Box, axis: 'x' | 'y', move: number): number {
  const { world } = actor;
  const layers = world.setup.blockers.get(actor.layer);
  if (!layers || move === 0 || !actor.isAlive()) return move;
  let run = Math.abs(move);
  for (const other of world.roster.opposing(undefined)) {
    if (other === actor || other.spec.isProjectile || other.mount || !other.isAlive() || !layers.includes(other.layer))
      continue;
    const wall = boxAround(other, world.isTopDown, other);
    const apart = { x: wall.x - box.x, y: wall.y - wall.height / 2 - (box.y - box.height / 2) };
    const gap = {
      x: Math.abs(apart.x) - (wall.width + box.width) / 2,
      y: Math.abs(apart.y) - (wall.height + box.height) / 2,
    };
    const isInLane = gap[axis === 'x' ? 'y' : 'x'] < -SKIN;
    if (isInLane && gap[axis] > -SKIN && apart[axis] * move > 0) run = Math.min(run, Math.max(gap[axis], 0));
  }
  return Math.sign(move) * run;
}
