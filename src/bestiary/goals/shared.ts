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
import type { Trip } from 'foekit/nav';
import type { Actor, Hit, WorldEvents } from 'foekit/world';

const OPTIONAL_MEMORY = {
  walkCheck: slot<Point | null>(null, { optional: true }),
  walkTrip: slot<Trip | null>(null, { optional: true }),
  formerAttackers: slot<number[] | null>(null, { optional: true }),
  unreachableTargets: slot<UnreachableTarget[] | null>(null, { optional: true }),
};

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
  // The type leaves these keys out, so that programs which name the type of a brain's memory need not know of them.
  ...(OPTIONAL_MEMORY as object),
};

/** A target that an attack goal has found no way to reach. */
export interface UnreachableTarget {
  /** The target's id. */
  readonly id: number;
  /** The attack goal's reach, in tiles. */
  readonly reach: number;
  /** The brain's time before which a route on the tiles is not trusted, because other bodies were blocking it. */
  readonly blockedUntil: number;
  /** The limits within which the creature stays after this target, once its target goal has stopped. */
  readonly kept?: { readonly range: number; readonly patience: number; readonly isAttacker: boolean };
}

/** The type of `goalMemory` inside a hook. A memory that was written out by hand may lack the optional keys. */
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
  /** Where the creature was when it began a check of whether its walk is blocked, until that check is over. */
  walkCheck?: Point | null;
  /** The trip to `destination`, if the creature is walking in a side view or has been blocked. */
  walkTrip?: Trip | null;
  /** The ids of the attackers that `retaliateGoal` has turned away from, to answer a later hit. */
  formerAttackers?: readonly number[] | null;
  /** The targets that the creature goes after only while it has no other. */
  unreachableTargets?: readonly UnreachableTarget[] | null;
}

/** What the ready-made goals ask of a brain: a world's actor as its body, and `goalMemory` in its memory. */
export type GoalContext = Omit<Context<Actor, unknown, GoalMemory, never>, 'send'>;

/** A goal that any brain with a `GoalContext` can use. Spread it to add or change keys. */
export type SharedGoal<C = GoalContext> = GoalConfig<C, WorldEvents>;

/** A number in a goal's options: a literal, a `tuned` value, a formula or a function. */
export type GoalFigure<C = GoalContext> = Figure<C>;

/** Returns whether a goal should take notice of another creature. */
export type Accepts = (other: Actor, context: GoalContext) => boolean;

/** A hit can be answered for this many seconds after it lands. */
const ANSWER_SECONDS = 1;

export const hasTarget: Guard<GoalContext> = guard('has a target', ({ memory }) => memory.target !== 0);
export const seesTarget: Guard<GoalContext> = guard('sees its target', ({ memory }) => memory.seesTarget);

/** Records who has hurt the creature, for the goals that answer a hit. */
export function noticeHit({ body, memory, time }: GoalContext, { source }: Hit): void {
  if (source !== 0 && source !== body.id) memory.grudge = { id: source, time };
}

/** Returns the actor whose hit the creature has yet to answer, if there is one. */
export function latestAttacker({ body, memory: { grudge }, time }: GoalContext): Actor | undefined {
  return grudge && time - grudge.time < ANSWER_SECONDS ? body.world.actor(grudge.id) : undefined;
}

/** Refuses an `accepts` that is async or that returns a promise, with the checks that `guard` makes of any test. */
export function checkedAccepts(accepts: Accepts, goal: string): Accepts {
  const label = `${goal} › accepts`;
  guard(label, accepts as () => boolean);
  const checked = guard(label, (answer: boolean) => answer);
  return (other, context) => checked(accepts(other, context));
}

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
