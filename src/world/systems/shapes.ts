// Works out where an actor's hitboxes and hurtboxes are in the level, and how they have moved in this tick.
import { atan2, hypot, toSeconds } from '../../core/index.js';
import { castRay, type Point } from '../../level/index.js';
import {
  beamShape,
  boxShape,
  circleShape,
  directionOfAngle,
  type HitShape,
  NO_SHAPE_MOVE,
  type ShapeMove,
} from '../../level/internal.js';
import type { HurtboxStats, ShapeStats } from '../definitions/shapes.js';
import type { Aim } from '../state/combat-fields.js';
import type { OpenHitbox } from '../state/fields.js';
import { type ActorState, bodyFlicks, combatOf } from '../state/state.js';

/** A shape where it is at the end of this tick's moves, and the move that brought it there. */
export interface MovingShape {
  readonly shape: HitShape;
  readonly move: ShapeMove;
}

/** A hitbox in the level. A beam still has its full length here. */
export interface PlacedHitbox extends MovingShape {
  readonly form: ShapeStats['form'];
  /** The point that its offset is measured from, and how that point has moved. */
  readonly origin: Point;
  readonly originMove: ShapeMove;
  readonly isBlockedByWalls: boolean;
}

/** One full turn covers every angle, so a quicker sweep need not be followed farther. */
const MAX_TURN = 2 * Math.PI;
/** In tiles. It is enough to lift a point off the surface of a wall. */
const NUDGE = 1e-6;

export function middleOfActor({ x, y, height, world }: ActorState): Point {
  return { x, y: y - world.motion.offsetToMiddle(height) };
}

export function lastMoveOf({ x, y, fromX, fromY }: ActorState): ShapeMove {
  return { dx: x - fromX, dy: y - fromY, turn: 0 };
}

/** The direction in which an actor's shapes point: its facing in a side view, and its gaze from above. */
export function frontOf(actor: ActorState): Point {
  return actor.world.motion.hasGravity ? { x: actor.facing, y: 0 } : actor.gaze;
}

/** In a side view, whatever points to the left is mirrored, so that it is not upside down. */
function mirrorOf({ world }: ActorState, front: Point): -1 | 1 {
  return world.motion.hasGravity && front.x < 0 ? -1 : 1;
}

/** Returns the point that is at an offset from `origin`, for an actor that points along `front`. */
export function offsetFrom(actor: ActorState, origin: Point, front: Point, { x, y }: Point): Point {
  const down = y * mirrorOf(actor, front);
  return { x: origin.x + front.x * x - front.y * down, y: origin.y + front.y * x + front.x * down };
}

/** A vector of length 1, or undefined if the two points are the same. */
export function directionBetween(from: Point, to: Point): Point | undefined {
  const length = hypot(to.x - from.x, to.y - from.y);
  return length > 1e-9 ? Object.freeze({ x: (to.x - from.x) / length, y: (to.y - from.y) / length }) : undefined;
}

function shapeAt({ form, width, height }: ShapeStats, { x, y }: Point, angle: number): HitShape {
  if (form === 'circle') return circleShape(x, y, width / 2);
  return (form === 'beam' ? beamShape : boxShape)(x, y, width, height, angle);
}

function angleOf(actor: ActorState, { angle, sweep }: ShapeStats, front: Point, flicks: number): number {
  return atan2(front.y, front.x) + mirrorOf(actor, front) * (angle + sweep * toSeconds(flicks));
}

function sweptIn(actor: ActorState, { sweep }: ShapeStats, front: Point, flicks: number): number {
  return Math.min(Math.max(mirrorOf(actor, front) * sweep * toSeconds(flicks), -MAX_TURN), MAX_TURN);
}

export function aimOf(actor: ActorState, name: string): Aim | undefined {
  const { aims } = combatOf(actor);
  for (let i = 0; i < aims.length; i++) if (aims[i].name === name) return aims[i];
  return undefined;
}

/** The direction in which a hitbox points, before its own `angle` and `sweep`. */
export function directionOfHitbox(owner: ActorState, { name, turning }: OpenHitbox): Point {
  return aimOf(owner, name)?.direction ?? turning?.kept ?? frontOf(owner);
}

/** Whether a hitbox is an upright box that simply follows its owner. */
export function isPlainHitbox(owner: ActorState, name: string): boolean {
  return owner.stats.hitboxes[name].isPlain && !(owner.extras?.combat && aimOf(owner, name));
}

export function placeHitbox(owner: ActorState, hitbox: OpenHitbox): PlacedHitbox {
  const { name, fromClip, turning } = hitbox;
  const { hasGravity } = owner.world.motion;
  const declared = owner.stats.hitboxes[name];
  const stats = fromClip ? { ...declared, ...fromClip } : declared;
  const aim = aimOf(owner, name);
  const origin = aim?.at ?? middleOfActor(owner);
  const originMove = aim?.at ? NO_SHAPE_MOVE : lastMoveOf(owner);
  const direction = directionOfHitbox(owner, hitbox);
  // An aimed beam still starts at the same place on its owner's body, such as an eye.
  const startsOnBody = stats.form === 'beam' && aim !== undefined && !aim.at;
  const pivot = offsetFrom(owner, origin, startsOnBody ? (turning?.kept ?? frontOf(owner)) : direction, stats);
  const clock = owner.extras?.clock ?? 0;
  const isRotated = stats.isRotated || Boolean(aim?.isTurned);
  const shape = shapeAt(
    stats,
    pivot,
    isRotated ? angleOf(owner, stats, direction, clock - (turning?.since ?? clock)) : 0,
  );

  // In a side view an actor turns round at once, and its hitboxes do not pass through the space above it.
  const before = (hasGravity && !aim?.isTurned ? undefined : turning?.lastDirection) ?? direction;
  const turned = atan2(
    before.x * direction.y - before.y * direction.x,
    before.x * direction.x + before.y * direction.y,
  );
  const move = {
    dx: originMove.dx,
    dy: originMove.dy,
    turn: isRotated ? turned + sweptIn(owner, stats, direction, clock - (turning?.lastClock ?? clock)) : 0,
    orbit: turned === 0 || startsOnBody ? undefined : { x: pivot.x - origin.x, y: pivot.y - origin.y, turn: turned },
  };
  const isBlockedByWalls = stats.blockedByWalls ?? (stats.form === 'beam' || !hasGravity);
  return { form: stats.form, shape, move, origin, originMove, isBlockedByWalls };
}

/**
 * The share of a line, from 0 to 1, that comes before the first wall. Unlike `castRay`, it lets the line start on the
 * surface of a wall and lead away from it or along a floor, as happens when a hitbox is put at a creature's feet.
 */
export function clearShareOf({ level }: ActorState, from: Point, to: Point): number {
  const share = castRay(level, from, to);
  if (share > 0) return share;
  const along = directionBetween(from, to);
  if (!along) return 1;
  const start = { x: from.x + along.x * NUDGE, y: from.y + (along.y - 0.5) * NUDGE };
  return castRay(level, start, { x: to.x, y: to.y - NUDGE / 2 });
}

/** Shortens a beam so that it ends at the first wall. A beam that starts beyond a wall from its origin has no length. */
export function stoppedAtWall(owner: ActorState, beam: HitShape, origin: Point): HitShape {
  const { x, y, angle, halfWidth, halfHeight } = beam;
  const along = directionOfAngle(angle);
  const end = { x: x + along.x * 2 * halfWidth, y: y + along.y * 2 * halfWidth };
  const clear = clearShareOf(owner, origin, beam) < 1 ? 0 : clearShareOf(owner, beam, end);
  return beamShape(x, y, 2 * halfWidth * clear, 2 * halfHeight, angle);
}

/** One of the `hurtboxes` of an actor's kind. Its sweep counts from when the actor was made. */
export function placeHurtbox(owner: ActorState, stats: HurtboxStats): MovingShape {
  const front = frontOf(owner);
  const pivot = offsetFrom(owner, middleOfActor(owner), front, stats);
  const shape = shapeAt(stats, pivot, stats.isRotated ? angleOf(owner, stats, front, owner.extras?.clock ?? 0) : 0);
  const move = lastMoveOf(owner);
  if (stats.sweep === 0) return { shape, move };
  return { shape, move: { ...move, turn: sweptIn(owner, stats, front, bodyFlicks(owner, owner.world.tickFlicks)) } };
}

/** An upright box that stands on an actor's feet. From above, it is a footprint. */
export function placeBox(actor: ActorState, width: number, height: number, depth: number): MovingShape {
  const { motion } = actor.world;
  const shape = boxShape(actor.x, actor.y - motion.offsetToMiddle(height), width, motion.sizeAlongY(depth, height));
  return { shape, move: lastMoveOf(actor) };
}
