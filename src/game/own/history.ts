// The history of a fight in a user's game: everything that was done to it since its start, and what came of each change.
import { Hasher } from '../../core/index.js';
import type { Point } from '../../level/index.js';
import { type HeldInput, isSameInput } from '../buttons.js';
import { type GameFrame, hashFrame } from './frame.js';

/** A change that a tool makes to a game between two ticks. An actor is given by its index in the game's list. */
export type Adjustment =
  | { readonly reseed: number; readonly redrawsWaits?: true }
  | { readonly actor: number; readonly health: number }
  | { readonly actor: number; readonly at: Point }
  /** The enemies have been reloaded. This only marks the moment, and it is never stored or made again. */
  | { readonly isEdit: true };

/** One tick with some controls held, or an adjustment. */
export type FightChange = HeldInput | Adjustment;

/** The state of a fight after some changes. Rewinding and playing on makes a tree of moments. */
export interface Moment {
  readonly parent: Moment | undefined;
  /** What led here from the parent. */
  readonly change: FightChange | undefined;
  readonly tick: number;
  /** The two words of a hash of every frame from the start up to this one. */
  readonly high: number;
  readonly low: number;
  /** Whether the game's code threw during the change. */
  readonly hasFailed: boolean;
  /** The frame, which is kept so that a difference can be named. A long fight keeps only one a second. */
  readonly frame: GameFrame | undefined;
  /** How many actors all the frames up to this one have had. */
  readonly actorsSeen: number;
  /**
   * Whether a snapshot had been restored before this moment was made. If snapshots prove inexact, the moment may be
   * wrong.
   */
  isAfterRestore: boolean;
  /** The child that was made last. Making the same change again must lead to the same hash. */
  next: Moment | undefined;
}

/** Every frame is kept until the frames hold this many actors in total. */
const MAX_ACTORS_KEPT = 250_000;

export function isTick(change: FightChange | undefined): change is HeldInput {
  return change !== undefined && 'held' in change;
}

export function isSameChange(a: FightChange, b: FightChange): boolean {
  if (isTick(a) && isTick(b)) return isSameInput(a, b);
  return JSON.stringify(a) === JSON.stringify(b);
}

/** Makes the moment that follows `parent`, or the first one. Without a frame, the change has failed. */
export function momentAfter(
  parent: Moment | undefined,
  change: FightChange | undefined,
  frame: GameFrame | undefined,
  ticksPerSecond: number,
): Moment {
  const hasher = new Hasher().add(parent?.high).add(parent?.low);
  const { high, low } = frame ? hashFrame(frame, hasher) : hasher;
  const tick = (parent?.tick ?? 0) + (isTick(change) ? 1 : 0);
  const actorsSeen = (parent?.actorsSeen ?? 0) + (frame?.actors.length ?? 0);
  const isKept = actorsSeen <= MAX_ACTORS_KEPT || tick % Math.floor(ticksPerSecond) === 0;
  return {
    parent,
    change,
    tick,
    high,
    low,
    hasFailed: !frame,
    frame: isKept ? frame : undefined,
    actorsSeen,
    isAfterRestore: false,
    next: undefined,
  };
}

export function haveSameHash(a: Moment, b: Moment): boolean {
  return a.high === b.high && a.low === b.low;
}

export function hashText({ high, low }: Moment): string {
  return [high, low].map((word) => (word >>> 0).toString(16).padStart(8, '0')).join('');
}

/**
 * The moments after `from`, up to and including `to`. The path begins at the first moment if `from` is not an ancestor
 * of `to`.
 */
export function pathTo(to: Moment, from?: Moment): Moment[] {
  const path: Moment[] = [];
  for (let moment: Moment | undefined = to; moment && moment !== from; moment = moment.parent) path.push(moment);
  return path.reverse();
}
