// The goals that choose a target and keep track of it, for the attack goals to act on.

import { guard, readFigure } from 'foekit';
import { distanceBetween } from 'foekit/body';
import type { Actor } from 'foekit/world';
import { setEntry, setTarget, track, unreachableEntry } from './reach.js';
import {
  type Accepts,
  checkedAccepts,
  type GoalContext,
  type GoalFigure,
  latestAttacker,
  nearestInSight,
  noticeHit,
  type SharedGoal,
} from './shared.js';

/** Whom a target goal goes after, and for how long. */
interface TargetOptions {
  /** The goal's priority. A lower number wins. */
  readonly priority: number;
  /** Returns whether a creature may be the target. It is asked again on every tick. */
  readonly accepts?: Accepts;
  /** A target farther away than this many tiles is dropped. Default 16. */
  readonly range?: GoalFigure;
  /** Seconds for which a target can be out of sight before it is forgotten. Each goal has its own default. */
  readonly patience?: GoalFigure;
}

const DEFAULT_RANGE = 16;
/** A creature turns back to a former attacker that is at most this fraction of the distance to its target. */
const MUCH_NEARER = 0.5;
/** A creature within this many tiles of a point has reached it. Smaller differences in distance do not count. */
const ARRIVAL_DISTANCE = 1.5;
/** An attacker counts as farther away than the target if the difference is more than this many tiles. */
const FARTHER_BY = 0.25;
const MAX_FORMER_ATTACKERS = 16;
/** This stands for `Infinity` in memory, because a save can hold only finite numbers. */
const NO_LIMIT = Number.MAX_SAFE_INTEGER;

/**
 * A goal that targets the nearest visible creature that it accepts. On average it notices one within `every` seconds
 * (default 0.5). `patience` defaults to 3. It gives up a target that cannot be reached as soon as there is another.
 */
export function nearestTargetGoal({
  every = 0.5,
  ...options
}: TargetOptions & { readonly accepts: Accepts; readonly every?: GoalFigure }): SharedGoal {
  const { range = DEFAULT_RANGE } = options;
  const accepts = checkedAccepts(options.accepts, 'nearestTargetGoal');
  const isCandidate: Accepts = (other, context) => accepts(other, context) && mayChoose(context, other);
  const find = (context: GoalContext): Actor | undefined => nearestInSight(context, range, isCandidate);
  return {
    ...targeting({ patience: 3, ...options }, find, false),
    every,
    if: guard('sees prey', (context) => find(context) !== undefined),
  };
}

/** Whom a `retaliateGoal` goes after, and for how long. */
interface RetaliateOptions extends TargetOptions {
  /**
   * Whether a hit from beyond `range` is answered too, by going to where it came from. The default is true, unless
   * `range` is given.
   */
  readonly beyondRange?: boolean;
}

/**
 * A goal that targets whoever last hurt the creature, whether or not they are in sight. `patience` defaults to 15. It
 * turns back to an earlier attacker only if that one is much nearer, or if the present target is lost.
 */
export function retaliateGoal(options: RetaliateOptions): SharedGoal {
  const { range = DEFAULT_RANGE, beyondRange = options.range === undefined } = options;
  const accepts = options.accepts && checkedAccepts(options.accepts, 'retaliateGoal');
  const isInRange = (context: GoalContext, other: Actor): boolean =>
    distanceBetween(context.body, other) <= readFigure(range, context);
  const find = (context: GoalContext): Actor | undefined => {
    const other = latestAttacker(context);
    if (!other || other.health <= 0 || !(beyondRange || isInRange(context, other))) return undefined;
    const isAllowed = other.id === context.memory.target || mayChoose(context, other);
    return isAllowed && (accepts?.(other, context) ?? true) ? other : undefined;
  };
  const turnTo = (context: GoalContext, attacker: Actor | undefined): void => {
    setTarget(context, attacker);
    if (attacker && !isInRange(context, attacker)) context.memory.seesTarget = false;
  };
  return {
    ...targeting({ patience: 15, ...options }, find, true),
    if: guard('was hurt', (context) => find(context) !== undefined),
    notice: { hit: noticeHit },
    enter: (context) => turnTo(context, find(context)),
    during: {
      update: (context) => {
        const { memory } = context;
        const latest = find(context);
        memory.grudge = null;
        if (!latest || !mayTurnTo(context, latest)) return;
        rememberIfLeftForFarther(context, latest);
        turnTo(context, latest);
      },
      exit: ({ memory }) => {
        if (memory.formerAttackers) memory.formerAttackers = null;
      },
    },
  };
}

function mayTurnTo({ body, memory }: GoalContext, attacker: Actor): boolean {
  const { target, lastSeen, seesTarget, formerAttackers } = memory;
  if (!lastSeen || attacker.id === target || !formerAttackers?.includes(attacker.id)) return true;
  const toTarget = distanceBetween(body, lastSeen);
  const isTargetLost = !seesTarget && toTarget < ARRIVAL_DISTANCE;
  return (
    isTargetLost || distanceBetween(body, attacker) < Math.min(toTarget * MUCH_NEARER, toTarget - ARRIVAL_DISTANCE)
  );
}

/** Leaving one attacker for a farther one is what could go on for ever, so the creature does it once for each of them. */
function rememberIfLeftForFarther({ body, memory }: GoalContext, attacker: Actor): void {
  const { target, lastSeen } = memory;
  const former = memory.formerAttackers ?? [];
  if (!lastSeen || attacker.id === target || former.includes(target) || !('formerAttackers' in memory)) return;
  if (distanceBetween(body, attacker) > distanceBetween(body, lastSeen) + FARTHER_BY)
    memory.formerAttackers = [...former, target].slice(-MAX_FORMER_ATTACKERS);
}

/** A target that cannot be reached may be chosen only by a creature that has no target at all. */
function mayChoose(context: GoalContext, other: Actor): boolean {
  return context.memory.target === 0 || !unreachableEntry(context, other.id);
}

/** Whether there is anyone else whom a target goal might choose. */
function mayHaveOtherTarget(context: GoalContext, range: number): boolean {
  const isOther = (other: Actor | undefined): boolean => other !== undefined && !unreachableEntry(context, other.id);
  return isOther(latestAttacker(context)) || nearestInSight(context, range, isOther) !== undefined;
}

function targeting(
  { priority, accepts, range = DEFAULT_RANGE, patience }: TargetOptions & { readonly patience: GoalFigure },
  find: (context: GoalContext) => Actor | undefined,
  isAttacker: boolean,
): SharedGoal {
  return {
    priority,
    holds: ['target'],
    while: guard('remembers its target', ({ memory }) => memory.target !== 0),
    enter: (context) => setTarget(context, find(context)),
    exit: (context) => {
      if (!unreachableEntry(context, context.memory.target)?.kept) setTarget(context, undefined);
    },
    update: (context) => {
      const target = context.body.world.actor(context.memory.target);
      const [distance, seconds] = [readFigure(range, context), readFigure(patience, context)];
      if (target && (accepts?.(target, context) ?? true) && track(context, target, distance, seconds)) {
        const entry = unreachableEntry(context, target.id);
        if (!entry || !mayHaveOtherTarget(context, Math.max(distance, DEFAULT_RANGE))) return;
        // The attack goal stays after the target from here on, so that any target goal is free to choose another.
        const kept = { range: Math.min(distance, NO_LIMIT), patience: Math.min(seconds, NO_LIMIT), isAttacker };
        setEntry(context, target.id, { ...entry, kept });
      } else setTarget(context, undefined);
      context.finish();
    },
  };
}
