import { type Context, type Figure, type GoalConfig, type Guard, guard, readFigure, slot } from 'foekit';
import { canSee, type Sighting } from 'foekit/body';
import type { Point } from 'foekit/level';
import type { Actor, WorldEvents } from 'foekit/world';

/** What the shared goals remember. Spread it into a brain's `memory`. */
export const goalMemory = {
  /** The id of whom it is after, or 0. */
  target: 0,
  seesTarget: false,
  lastSeen: slot<Sighting | null>(null),
  /** Who last hurt it, and when. */
  grudge: slot<{ id: number; time: number } | null>(null),
  /** The id of whom it is running from. */
  threat: 0,
  destination: slot<Point | null>(null),
  path: slot<Point[]>([]),
  keepsToShade: false,
  /** Which way round it circles, as 1 or -1, and whether it edges nearer. */
  circling: 1,
  closing: false,
};

/** `goalMemory`, as hooks find it. */
interface GoalMemory {
  target: number;
  seesTarget: boolean;
  lastSeen: Sighting | null;
  grudge: { readonly id: number; readonly time: number } | null;
  threat: number;
  destination: Point | null;
  path: readonly Point[];
  keepsToShade: boolean;
  circling: number;
  closing: boolean;
}

/** What the shared goals ask of a brain: a top-down world's actor, and `goalMemory`. */
export type GoalContext = Omit<Context<Actor, unknown, GoalMemory, never>, 'send'>;

/** A goal that any such brain can use. Spread it to add or change keys. */
export type SharedGoal<C = GoalContext> = GoalConfig<C, WorldEvents>;

/** A number, or a `tuned` one. */
export type GoalFigure<C = GoalContext> = Figure<C>;

/** Whether a goal concerns itself with a creature. */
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
