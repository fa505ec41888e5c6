// Under a host, another engine moves the heroes and may correct the moves of other actors. These functions take that in.
import { toSeconds } from '../../core/index.js';
import type { Point } from '../../level/index.js';
import { sweepBox } from '../../level/internal.js';
import type { Size } from '../definitions/scene.js';
import { isCarried } from '../state/relations.js';
import { type ActorState, bodyFlicks, combatOf } from '../state/state.js';
import { applyKnockback, boxAround, moveOutOfWalls } from './motion.js';

/** How much of this tick, from 0 to 1, a puppet is free to move in. A grab or a hit-stop takes that time away. */
function freeShareOf(puppet: ActorState): number {
  const { heldBy, hitStopFor } = combatOf(puppet);
  if (heldBy !== 0) return 0;
  return hitStopFor === 0 ? 1 : Math.max(1 - hitStopFor / puppet.world.tickFlicks, 0);
}

/** Whether a puppet must stay where the world has it for the whole of this tick. */
export function isPinned(puppet: ActorState): boolean {
  return freeShareOf(puppet) === 0;
}

/** Makes a puppet's move of this tick. It goes to where its game has it, and then on by the knockback of any throw. */
export function movePuppet(puppet: ActorState, to: Point): void {
  const { level, motion, tickFlicks } = puppet.world;
  const share = freeShareOf(puppet);
  const reached =
    share === 1 ? to : { x: puppet.x + (to.x - puppet.x) * share, y: puppet.y + (to.y - puppet.y) * share };
  const knockback = applyKnockback(puppet, toSeconds(bodyFlicks(puppet, tickFlicks)));
  const box = boxAround(motion, reached, puppet);
  const { x, y } = box;
  sweepBox(level, box, knockback.x, knockback.y);
  puppet.x = reached.x + (box.x - x);
  puppet.y = reached.y + (box.y - y);
  puppet.onFloor = motion.isOnFloor(puppet);
}

/**
 * Ends an actor's move of this tick where an engine's colliders have left it. A creature that they have held up is on the
 * floor. So is a weightless one that was on the floor and has not moved, since no collider has anything to stop then.
 */
export function correctMove(actor: ActorState, to: Point, wasOnFloor: boolean): void {
  const isHeldUp = to.y < actor.y;
  const isMoved = to.x !== actor.x || to.y !== actor.y;
  actor.x = to.x;
  actor.y = to.y;
  // The engine's colliders may know nothing of the walls that they push a creature against.
  if (isMoved && !isCarried(actor)) moveOutOfWalls(actor);
  if (!actor.world.motion.hasGravity || actor.spec.isProjectile) return;
  const hasStayed = wasOnFloor && to.x === actor.fromX && to.y === actor.fromY;
  actor.onFloor ||= isHeldUp || hasStayed;
  if (isHeldUp) actor.vy = Math.min(actor.vy, 0);
}

/** Gives one actor a size, and if asked a full health, that are not its kind's. A hurtbox that is the body follows it. */
export function resize(actor: ActorState, size: Required<Size>, maxHealth = actor.maxHealth): void {
  const { stats, tunedKind } = actor;
  const { width, height, depth } = size;
  if (stats.width === width && stats.height === height && stats.depth === depth && stats.health === maxHealth) return;
  const isHurtboxTheBody = stats.hurtWidth === stats.width && stats.hurtHeight === stats.height;
  const hurtbox = isHurtboxTheBody ? { hurtWidth: width, hurtHeight: height, hurtDepth: depth } : undefined;
  actor.tunedKind = { ...tunedKind, stats: { ...stats, ...size, ...hurtbox, health: maxHealth } };
  actor.world.actorList.updateKind(actor);
}
