// The goals that choose a target and keep track of it, for the attack goals to act on.

import { guard, readFigure } from 'foekit';
import { distanceBetween, recall } from 'foekit/body';
import type { Actor } from 'foekit/world';
import {
  type Accepts,
  type GoalContext,
  type GoalFigure,
  isInSight,
  nearestInSight,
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
/** A hit can be answered for this many seconds after it lands. */
const RETALIATE_SECONDS = 1;

/**
 * A goal that targets the nearest visible creature that it accepts. On average it notices one within `every` seconds
 * (default 0.5). `patience` defaults to 3.
 */
export function nearestTargetGoal({
  every = 0.5,
  ...options
}: TargetOptions & { readonly accepts: Accepts; readonly every?: GoalFigure }): SharedGoal {
  const find = (context: GoalContext): Actor | undefined =>
    nearestInSight(context, options.range ?? DEFAULT_RANGE, options.accepts);
  return {
    ...targeting({ patience: 3, ...options }, find),
    every,
    if: guard('sees prey', (context) => find(context) !== undefined),
  };
}

/** A goal that targets whoever last hurt the creature, whether or not they are in sight. `patience` defaults to 15. */
export function retaliateGoal(options: TargetOptions): SharedGoal {
  const find = (context: GoalContext): Actor | undefined => {
    const { grudge } = context.memory;
    const other =
      grudge && context.time - grudge.time < RETALIATE_SECONDS ? context.body.world.actor(grudge.id) : undefined;
    return other && isValidTarget(other, options, context) ? other : undefined;
  };
  const goal = targeting({ patience: 15, ...options }, find);
  return {
    ...goal,
    if: guard('was hurt', (context) => find(context) !== undefined),
    notice: {
      hit: ({ body, memory, time }, { source }) => {
        if (source !== 0 && source !== body.id) memory.grudge = { id: source, time };
      },
    },
    during: {
      update: (context) => {
        const latest = find(context);
        if (latest) setTarget(context, latest);
        context.memory.grudge = null;
      },
    },
  };
}

function targeting(
  options: TargetOptions & { readonly patience: GoalFigure },
  find: (context: GoalContext) => Actor | undefined,
): SharedGoal {
  return {
    priority: options.priority,
    holds: ['target'],
    while: guard('remembers its target', ({ memory }) => memory.target !== 0),
    enter: (context) => setTarget(context, find(context)),
    exit: (context) => setTarget(context, undefined),
    update: (context) => {
      const { body, memory, time, finish } = context;
      const target = body.world.actor(memory.target);
      if (target && isValidTarget(target, options, context)) {
        memory.seesTarget = isInSight(body, target);
        const seen = memory.seesTarget ? target : undefined;
        memory.lastSeen = recall(memory.lastSeen, seen, time, readFigure(options.patience, context));
        if (memory.lastSeen) return;
      }
      setTarget(context, undefined);
      finish();
    },
  };
}

function isValidTarget(other: Actor, { accepts, range = DEFAULT_RANGE }: TargetOptions, context: GoalContext): boolean {
  return (
    other.health > 0 &&
    distanceBetween(context.body, other) <= readFigure(range, context) &&
    (accepts?.(other, context) ?? true)
  );
}

function setTarget({ body, memory, time }: GoalContext, target: Actor | undefined): void {
  memory.target = target?.id ?? 0;
  memory.seesTarget = target !== undefined && isInSight(body, target);
  memory.lastSeen = recall(null, target, time, 0);
}
