// How a creature gives up a target that it cannot reach. The attack goal notices that there is no way there, and the
// target goal then stops, which lets any target goal choose another. Until one does, the attack goal stays after the old
// target, so a creature never forgets the only target that it has.

import { distanceBetween, recall } from 'foekit/body';
import { castRay, type Point } from 'foekit/level';
import { findNearest, findPath } from 'foekit/nav';
import type { Actor } from 'foekit/world';
import { agentOf, findFloorPath, SEARCH_LIMIT, walksOnFloors } from './movement.js';
import { type GoalContext, isInSight, type UnreachableTarget } from './shared.js';

/** How often a creature asks whether it can reach its targets. */
const CHECK_SECONDS = 1;
/** A target that other bodies kept the creature from is tried again after this many seconds. */
const BLOCKED_SECONDS = 30;
const MAX_REMEMBERED = 8;

export function unreachableEntry({ memory }: GoalContext, id: number): UnreachableTarget | undefined {
  return memory.unreachableTargets?.find((each) => each.id === id);
}

/** Adds, replaces or removes what the creature remembers about one target. */
export function setEntry({ memory }: GoalContext, id: number, entry: UnreachableTarget | undefined): void {
  const others = memory.unreachableTargets?.filter((each) => each.id !== id) ?? [];
  const entries = entry ? [...others, entry].slice(-MAX_REMEMBERED) : others;
  if ('unreachableTargets' in memory) memory.unreachableTargets = entries.length > 0 ? entries : null;
}

export function setTarget({ body, memory, time }: GoalContext, target: Actor | undefined): void {
  // What blocked the way to one target says nothing about the way to another.
  if (memory.walkTrip?.reason && target?.id !== memory.target) memory.walkTrip = null;
  memory.target = target?.id ?? 0;
  memory.seesTarget = target !== undefined && isInSight(body, target);
  memory.lastSeen = recall(null, target, time, 0);
}

/** Updates what the creature knows of its target, and returns false if the target is dead, too far or forgotten. */
export function track(context: GoalContext, target: Actor, range: number, patience: number): boolean {
  const { body, memory, time } = context;
  if (target.health <= 0) return false;
  const isInRange = distanceBetween(body, target) <= range;
  // A creature that was hit from beyond its range goes to where the hit came from.
  const isOnItsWay = !memory.seesTarget && memory.lastSeen !== null && distanceBetween(body, memory.lastSeen) > range;
  if (!isInRange && !isOnItsWay) return false;
  memory.seesTarget = isInRange && isInSight(body, target);
  memory.lastSeen = recall(memory.lastSeen, memory.seesTarget ? target : undefined, time, patience);
  return memory.lastSeen !== null;
}

/** An attack goal calls this on every tick, with the distance from which it can attack and the speed of its chase. */
export function watchReach(context: GoalContext, reach: number, speed: number): void {
  const { body, memory, time } = context;
  const kept = unreachableEntry(context, memory.target)?.kept;
  const target = kept && body.world.actor(memory.target);
  if (kept && !(target && track(context, target, kept.range, kept.patience))) setTarget(context, undefined);

  const isDue = body.beats(CHECK_SECONDS) > 0 && (body.onFloor || !walksOnFloors(context));
  for (const entry of memory.unreachableTargets ?? []) {
    const other = body.world.actor(entry.id);
    const isCurrent = entry.id === memory.target;
    const distance = isCurrent ? reach : entry.reach;
    if (!other || other.health <= 0 || (distanceBetween(body, other) <= distance && isInSight(body, other)))
      forget(context, entry);
    else if (
      isDue &&
      time >= entry.blockedUntil &&
      !(isCurrent && memory.walkTrip?.reason) &&
      hasRoute(context, other, distance, speed)
    )
      forget(context, entry);
  }

  const { lastSeen, path, walkTrip } = memory;
  if (!isDue || !lastSeen || unreachableEntry(context, memory.target)) return;
  const isBlocked = walkTrip?.reason !== undefined;
  const isNear = (point: Point): boolean =>
    distanceBetween(point, lastSeen) <= reach && isClear(context, point, lastSeen);
  if (isNear(body) || (!isBlocked && (isNear(path.at(-1) ?? body) || hasRoute(context, lastSeen, reach, speed))))
    return;
  setEntry(context, memory.target, { id: memory.target, reach, blockedUntil: isBlocked ? time + BLOCKED_SECONDS : 0 });
}

/** An attack goal calls this when it stops, because no other goal is looking after a target that it has kept. */
export function dropKeptTarget(context: GoalContext): void {
  if (unreachableEntry(context, context.memory.target)?.kept) setTarget(context, undefined);
}

/** Lets the target goals choose a target again. A hit by that target counts as not yet answered. */
function forget(context: GoalContext, { id, kept }: UnreachableTarget): void {
  const { memory, time } = context;
  if (memory.target === id && kept) {
    setTarget(context, undefined);
    if (kept.isAttacker) memory.grudge ??= { id, time };
  }
  setEntry(context, id, undefined);
}

/** Whether the tiles let the creature get within `reach` of a point, with nothing between them. */
function hasRoute(context: GoalContext, to: Point, reach: number, speed: number): boolean {
  const { body } = context;
  const isNear = (point: Point): boolean => distanceBetween(point, to) <= reach && isClear(context, point, to);
  if (walksOnFloors(context)) {
    const { status, points } = findFloorPath(context, to, speed);
    return status === 'complete' || points.some(isNear);
  }
  const options = { ...agentOf(context), limit: SEARCH_LIMIT };
  return (
    findPath(body.level, body, to, options).status === 'complete' ||
    findNearest(body.level, body, isNear, options).status === 'complete'
  );
}

/** Whether no wall is between two positions. In a side view they are at the feet, so the ray is raised off the floor. */
function isClear({ body }: GoalContext, from: Point, to: Point): boolean {
  const lift = body.perspective === 'side' ? body.height / 2 : 0;
  return castRay(body.level, { x: from.x, y: from.y - lift }, { x: to.x, y: to.y - lift }) === 1;
}
