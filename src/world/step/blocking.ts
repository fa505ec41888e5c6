import type { Box } from '../../level/index.js';
import { strideOf } from '../actors/company.js';
import type { LiveActor } from '../actors/live-actor.js';
import type { Simulation } from '../simulation.js';

const SKIN = 1e-9;
/** In tiles. The mover takes a slanted move of less than this in one go. */
export const SHORT_STEP = 0.25;

/** Whether anything but tiles can be in an actor's way. */
export function hasBlockers({ setup, physics }: Simulation): boolean {
  return setup.blockers.size > 0 || physics !== undefined;
}

/** From above: false only if it is sure that a short step meets no other actor and no prop. */
export function mayMeetBlocker(actor: LiveActor): boolean {
  const { roster, physics } = actor.world;
  const blockers = roster.blocking(actor.layer);
  if (physics || blockers.isCrowd) return true;
  for (const other of blockers.members) {
    const reach = (actor.width + other.width) / 2 + 2 * SHORT_STEP;
    if (Math.abs(other.x - actor.x) < reach && Math.abs(other.y - actor.y) < reach) return true;
  }
  return false;
}

/** How much of a move along one axis is left before an actor meets another, or a prop, that blocks it. */
export function clearRun(actor: LiveActor, box: Box, axis: 'x' | 'y', move: number): number {
  const run = runAmongActors(actor, box, axis, move);
  return actor.world.physics?.clearRun(actor, box, axis, run) ?? run;
}

/** Tells the search for blockers how far an actor has just gone. */
export function noteMove(actor: LiveActor): void {
  const { roster } = actor.world;
  roster.drift = Math.max(roster.drift, strideOf(actor));
}

/** Two that overlap can part. */
function runAmongActors(actor: LiveActor, box: Box, axis: 'x' | 'y', move: number): number {
  const { roster, isTopDown } = actor.world;
  if (move === 0 || !actor.isAlive()) return move;
  const blockers = roster.blocking(actor.layer);
  const middle = box.y - box.height / 2;
  let run = Math.abs(move);
  const others = blockers.isCrowd
    ? blockers.around({ x: box.x, y: middle }, Math.max(box.width, box.height) / 2 + run + roster.drift)
    : blockers.members;
  for (const other of others) {
    const { width } = other;
    const height = isTopDown ? width : other.height;
    const apartX = other.x - box.x;
    const apartY = (isTopDown ? other.y + width / 2 : other.y) - height / 2 - middle;
    const gapX = Math.abs(apartX) - (width + box.width) / 2;
    const gapY = Math.abs(apartY) - (height + box.height) / 2;
    const gap = axis === 'x' ? gapX : gapY;
    const isInLane = (axis === 'x' ? gapY : gapX) < -SKIN;
    const isAhead = gap > -SKIN && (axis === 'x' ? apartX : apartY) * move > 0;
    if (isInLane && isAhead && other !== actor && !other.mount && other.maxHealth > 0 && other.isAlive())
      run = Math.min(run, Math.max(gap, 0));
  }
  return Math.sign(move) * run;
}
