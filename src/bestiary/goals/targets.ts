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
} from './context.js';

/** Whom a target goal goes after, and for how long. */
interface TargetOptions {
  readonly priority: number;
  /** Whom it may go after. It is asked again on every tick. */
  readonly accepts?: Accepts;
  /** A target beyond this is dropped. Default 16. */
  readonly range?: GoalFigure;
  /** Seconds out of sight after which it forgets. */
  readonly patience?: GoalFigure;
}

const RANGE = 16;
/** Seconds for which a hit can still be answered. */
const GRUDGE_SECONDS = 1;

/** Goes after the nearest visible creature that it accepts. It notices one in `every` (0.5) s on average, and forgets after 3. */
export function nearestTargetGoal({
  every = 0.5,
  ...options
}: TargetOptions & { readonly accepts: Accepts; readonly every?: GoalFigure }): SharedGoal {
  const find = (context: GoalContext): Actor | undefined =>
    nearestInSight(context, options.range ?? RANGE, options.accepts);
  return {
    ...targeting({ patience: 3, ...options }, find),
    every,
    if: guard('sees prey', (context) => find(context) !== undefined),
  };
}

/** Goes after whoever last hurt it, seen or not. It forgets after 15 s. */
export function retaliateGoal(options: TargetOptions): SharedGoal {
  const find = (context: GoalContext): Actor | undefined => {
    const { grudge } = context.memory;
    const other =
      grudge && context.time - grudge.time < GRUDGE_SECONDS ? context.body.world.actor(grudge.id) : undefined;
    return other && isFair(other, options, context) ? other : undefined;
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
        if (latest) aimAt(context, latest);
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
    enter: (context) => aimAt(context, find(context)),
    exit: (context) => aimAt(context, undefined),
    update: (context) => {
      const { body, memory, time, finish } = context;
      const target = body.world.actor(memory.target);
      if (target && isFair(target, options, context)) {
        memory.seesTarget = isInSight(body, target);
        memory.lastSeen = recall(
          memory.lastSeen,
          memory.seesTarget ? target : undefined,
          time,
          readFigure(options.patience, context),
        );
        if (memory.lastSeen) return;
      }
      aimAt(context, undefined);
      finish();
    },
  };
}

function isFair(other: Actor, { accepts, range = RANGE }: TargetOptions, context: GoalContext): boolean {
  return (
    other.health > 0 &&
    distanceBetween(context.body, other) <= readFigure(range, context) &&
    (accepts?.(other, context) ?? true)
  );
}

function aimAt({ body, memory, time }: GoalContext, target: Actor | undefined): void {
  memory.target = target?.id ?? 0;
  memory.seesTarget = target !== undefined && isInSight(body, target);
  memory.lastSeen = recall(null, target, time, 0);
}
