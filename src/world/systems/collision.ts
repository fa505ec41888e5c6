// How other creatures and props block a creature's move. Tiles are handled by the mover in src/level.
import type { Box } from '../../level/index.js';
import { wholeOf } from '../state/relations.js';
import { type ActorState, combatOf, type WorldState } from '../state/state.js';

/** Boxes that touch, give or take rounding, do not overlap. */
const SKIN = 1e-9;
/** In tiles. The mover makes a slanted move that is shorter than this in one piece. */
export const SHORT_MOVE = 0.25;

/** Whether anything but tiles can be in a creature's way. */
export function hasBlockers({ setup, physics }: WorldState): boolean {
  return setup.blockers.size > 0 || physics !== undefined;
}

/** A quick test for a top-down world. It is false only if a short move is sure to meet no creature and no prop. */
export function mayMeetBlocker(actor: ActorState): boolean {
  const { actorList, physics } = actor.world;
  const blockers = actorList.blockersOf(actor.layer);
  if (physics || blockers.isCrowd) return true;
  for (const other of blockers.members) {
    const reachX = (actor.width + other.width) / 2 + 2 * SHORT_MOVE;
    const reachY = (actor.depth + other.depth) / 2 + 2 * SHORT_MOVE;
    if (Math.abs(other.x - actor.x) < reachX && Math.abs(other.y - actor.y) < reachY) return true;
  }
  return false;
}

/** How much of a move along one axis an actor can make before a creature or a prop blocks it. */
export function clearDistance(actor: ActorState, box: Box, axis: 'x' | 'y', move: number): number {
  const clear = distanceBeforeCreature(actor, box, axis, move);
  return actor.world.physics?.clearDistance(actor, box, axis, clear) ?? clear;
}

/** The parts of one whole do not block each other, and a creature that rides or is held blocks nobody. */
export function canBlock(other: ActorState, actor: ActorState): boolean {
  if (other === actor || other.mount || other.maxHealth === 0 || !other.isAlive()) return false;
  return !other.extras?.combat || (combatOf(other).heldBy === 0 && wholeOf(other) !== wholeOf(actor));
}

/** Two creatures that already overlap do not block each other, so that they can part. */
function distanceBeforeCreature(actor: ActorState, box: Box, axis: 'x' | 'y', move: number): number {
  const { actorList, motion } = actor.world;
  if (move === 0 || !actor.isAlive()) return move;
  const blockers = actorList.blockersOf(actor.layer);
  const middle = box.y - box.height / 2;
  let clear = Math.abs(move);
  const others = blockers.isCrowd
    ? blockers.around({ x: box.x, y: middle }, Math.max(box.width, box.height) / 2 + clear)
    : blockers.members;
  for (const other of others) {
    const { width, depth } = other;
    const height = motion.sizeAlongY(depth, other.height);
    const apartX = other.x - box.x;
    const apartY = other.y + motion.offsetToBottom(depth) - height / 2 - middle;
    const gapX = Math.abs(apartX) - (width + box.width) / 2;
    const gapY = Math.abs(apartY) - (height + box.height) / 2;
    const gap = axis === 'x' ? gapX : gapY;
    const isInPath = (axis === 'x' ? gapY : gapX) < -SKIN;
    const isAhead = gap > -SKIN && (axis === 'x' ? apartX : apartY) * move > 0;
    if (isInPath && isAhead && canBlock(other, actor)) clear = Math.min(clear, Math.max(gap, 0));
  }
  return Math.sign(move) * clear;
}
