// The memory, types and helpers that all the ready-made goals share.

import {
  type Context,
  type Figure,
  type GoalConfig,
  type Guard,
  guard,
  type MachineConfig,
  readFigure,
  type StateConfig,
  slot,
} from 'foekit';
import { canSee, type Sighting, slain } from 'foekit/body';
import type { Point } from 'foekit/level';
import type { Actor, WorldEvents } from 'foekit/world';

/** What the ready-made goals remember. Spread this into a brain's `memory`. */
export const goalMemory = {
  /** The id of the creature that it is after, or 0. */
  target: 0,
  seesTarget: false,
  lastSeen: slot<Sighting | null>(null),
  /** The id of the creature that last hurt it, and when. */
  grudge: slot<{ id: number; time: number } | null>(null),
  /** The id of the creature that it is running from. */
  threat: 0,
  destination: slot<Point | null>(null),
  path: slot<Point[]>([]),
  keepsToShade: false,
  /** Which way round it circles its target, as 1 or -1. */
  circling: 1,
  closing: false,
};

/** The type of `goalMemory` inside a hook. */
interface GoalMemory {
  /** The id of the actor that the creature is after, or 0. */
  target: number;
  /** Whether the target is in sight on this tick. */
  seesTarget: boolean;
  /** Where and when the target was last seen, or null if there is no target. */
  lastSeen: Sighting | null;
  /** The actor that last hurt the creature, and when, until `retaliateGoal` has answered the hit. */
  grudge: { readonly id: number; readonly time: number } | null;
  /** The id of the actor that `avoidGoal` last ran from, or 0. */
  threat: number;
  /** The point that the creature is walking to, or null. */
  destination: Point | null;
  /** The points that are still ahead on the way to `destination`. */
  path: readonly Point[];
  /** Whether routes that start in the shade must stay in it. */
  keepsToShade: boolean;
  /** Which way round `rangedGoal` circles the target, as 1 or -1. */
  circling: number;
  /** Whether `rangedGoal` edges toward the target as it circles, rather than away. */
  closing: boolean;
}

/** What the ready-made goals ask of a brain: a top-down world's actor as its body, and `goalMemory` in its memory. */
export type GoalContext = Omit<Context<Actor, unknown, GoalMemory, never>, 'send'>;

/** A goal that any brain with a `GoalContext` can use. Spread it to add or change keys. */
export type SharedGoal<C = GoalContext> = GoalConfig<C, WorldEvents>;

/** A number in a goal's options: a literal, a `tuned` value, a formula or a function. */
export type GoalFigure<C = GoalContext> = Figure<C>;

/** Returns whether a goal should take notice of another creature. */
export type Accepts = (other: Actor, context: GoalContext) => boolean;

export const hasTarget: Guard<GoalContext> = guard('has a target', ({ memory }) => memory.target !== 0);
export const seesTarget: Guard<GoalContext> = guard('sees its target', ({ memory }) => memory.seesTarget);

export function isInSight(body: Actor, other: Actor): boolean {
  return canSee(body, other, { range: Infinity });
}

export function nearestInSight(context: GoalContext, range: GoalFigure, accepts: Accepts): Actor | undefined {
  const { body } = context;
  return body.nearest(readFigure(range, context), (other) => accepts(other, context) && isInSight(body, other));
}

/** A machine that stays in the given state until its body is slain: `machine(untilSlain({ run: goals }))`. */
export function untilSlain<C extends { readonly body: Actor }>(
  alive: Pick<StateConfig<never, C, WorldEvents>, 'run'>,
): MachineConfig<'alive' | 'dead', C, WorldEvents> {
  return { initial: 'alive', when: { if: slain, to: 'dead', force: true }, states: { alive, dead: { final: true } } };
}
