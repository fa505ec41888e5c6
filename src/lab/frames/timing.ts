// Works out the startup, active and recovery times of one use of an attack, from what was seen on each tick.
import { groupBy } from '../text.js';
import type { DodgeTest } from './dodge-window.js';
import type { Harm, Reach } from './result.js';

/** What an enemy was seen to do on one tick. Tick 0 has the first sign of the attack. */
export interface Observation {
  /** Whether the enemy is winding the attack up or making it. */
  readonly isUnderWay: boolean;
  readonly beginsNextAttack: boolean;
  /** Whether the enemy has died or left the game. */
  readonly isGone: boolean;
  /** The harm that was seen directly. */
  readonly harm: 'hitbox' | 'shot' | 'hit' | undefined;
  /** Whether the enemy names a wind-up, and no attack. */
  readonly isWindingUp: boolean;
  /** Whether the enemy names an attack that it is making, and no wind-up. */
  readonly isAttacking: boolean;
  /** Whether a touch of the enemy's body hurts. It is undefined in a user's game, where no hitbox can be seen. */
  readonly hasHarmfulBody: boolean | undefined;
  readonly hasShots: boolean;
  /** The enemy's active states, as text for comparing. */
  readonly states: string;
  /** How far the enemy moved along the ground on this tick, in tiles. */
  readonly moved: number;
  /** Whether the enemy moved in any direction. */
  readonly hasMoved: boolean;
}

/** Follows one use of an attack. It is made at tick 0, and cannot follow a rewind to an earlier tick. */
export interface Observer {
  /** Call this at tick 0, and then after each step. */
  observe(): Observation;
  close(): void;
}

/** The ticks at which the parts of one use began and ended. A tick that was not seen is undefined. */
export interface Timing {
  readonly harm: readonly Harm[];
  readonly activeFrom?: number;
  /** The first tick after the last active tick. */
  readonly activeUntil?: number;
  readonly recoveredAt?: number;
  readonly nextAttackAt?: number;
  /** Whether the enemy died or left as the attack ended, as a bomb does. */
  readonly isLastAct?: boolean;
  /** The first tick after the last on which a shot was in the world. It is 0 if there was no shot. */
  readonly shotsUntil: number;
}

/** One use of an attack, which can be played again. */
export interface AttackUse {
  readonly enemyId: number;
  /** The timing against a hero who stood still. */
  readonly timing: Timing;
  /** Rewinds the game to the use's tick 0. */
  begin(): Observer;
}

/** For how many ticks one hit froze the hero, and for how many he was held. */
export interface Impact {
  readonly hitStop: number;
  readonly hold: number;
}

export type Measurement = 'times' | 'reach' | 'dodge window' | 'punish window';

/** All that was found of one attack by watching it. */
export interface WatchedAttack {
  readonly timings: readonly Timing[];
  readonly reach: Reach | null;
  /** What each hit that was watched did to the hero. Only a scene has these. */
  readonly impacts?: readonly Impact[];
  /** The measurements that ran out of ticks. */
  readonly cutShort: readonly Measurement[];
  /** Groups of uses in which to measure the punish window. A later group is for when the earlier ones give no result. */
  readonly useGroups: readonly (readonly AttackUse[])[];
  /** The uses in which to measure the dodge window. The first few differ most, as the budget may not last for all. */
  readonly dodgeTests: readonly DodgeTest[];
  /** Warnings about how the attack was measured, or the reason why it was not. */
  readonly notes: readonly Note[];
}

/** A message, or a false value if it does not apply. */
export type Note = string | false | null | undefined;

/** The result for an attack that could not be played. */
export function unwatched(reason: string): WatchedAttack {
  return { timings: [], reach: null, cutShort: [], useGroups: [], dodgeTests: [], notes: [reason] };
}

/** An attack that a game is known to have. Watching it changes the state of the game. */
export interface KnownAttack {
  readonly kind: string;
  readonly name: string;
  watch(): WatchedAttack;
}

/** A use is followed for at most this many seconds. */
export const MAX_USE_SECONDS = 20;
/** A move of fewer tiles than this is taken for rounding. */
export const MIN_MOVE = 1e-6;
/** At most this many uses with the same pause are tried for the punish window. */
const MAX_ALIKE = 3;

export function timingOf(all: readonly Observation[]): Timing {
  const nextAttackAt = found(all.findIndex(({ beginsNextAttack }) => beginsNextAttack));
  const seen = all.slice(0, nextAttackAt);
  const end = endOf(seen);
  const shotsUntil = seen.findLastIndex(({ hasShots }) => hasShots) + 1;
  const harms = harmOnEachTick(seen, end);
  const harm = [...new Set(harms)].filter((each) => each !== undefined);
  const activeFrom = found(harms.findIndex(Boolean));
  if (activeFrom === undefined || end === all.length) return { harm, activeFrom, shotsUntil };
  const activeUntil = harms.findLastIndex(Boolean) + 1;
  const recoveredAt = found(all.findIndex((_, tick) => tick >= end && hasRecovered(all, end, tick)));
  return {
    ...{ harm, activeFrom, activeUntil, nextAttackAt, shotsUntil },
    isLastAct: all[end].isGone,
    recoveredAt: recoveredAt === undefined ? undefined : Math.max(recoveredAt, activeUntil),
  };
}

function found(index: number): number | undefined {
  return index < 0 ? undefined : index;
}

/** The first tick on which the attack was no longer under way. A hitbox that it left open for a while prolongs it. */
function endOf(seen: readonly Observation[]): number {
  const end = seen.findLastIndex(({ isUnderWay }) => isUnderWay) + 1;
  const closedAt = seen.findIndex(({ harm }, tick) => tick >= end && harm !== 'hitbox');
  return Math.max(end, closedAt);
}

/** `end` is the first tick on which the attack was no longer under way. */
function harmOnEachTick(seen: readonly Observation[], end: number): (Harm | undefined)[] {
  // An attack may strike on the tick when it ends, as when a wind-up's exit hook fires the shot.
  // A hit during the wind-up may be the delayed harm of an earlier attack.
  const direct = seen
    .slice(0, end + 1)
    .map(({ harm, isWindingUp }) => (harm === 'hit' && isWindingUp ? undefined : harm));
  if (direct.includes('hitbox') || direct.includes('shot')) return direct;
  const isCharging = ({ isAttacking, hasMoved }: Observation): boolean => isAttacking && hasMoved;
  // Code that hurts the hero on tick after tick, as the enemy passes through him, is a charge too.
  const hurtsOnTouch = direct.some((harm, tick) => harm && direct[tick + 1] && isCharging(seen[tick]));
  const harms = direct.map((harm, tick): Harm | undefined => {
    const now = seen[tick];
    if (now.hasHarmfulBody === undefined) return now.isAttacking ? 'reported' : harm;
    return isCharging(now) && (hurtsOnTouch || (now.hasHarmfulBody && !direct.includes('hit'))) ? 'body' : harm;
  });
  // If the attack did nothing else, a hit during its wind-up or after its end is its own.
  return harms.some(Boolean) ? harms : seen.map(({ harm }) => harm);
}

function hasRecovered(all: readonly Observation[], end: number, tick: number): boolean {
  const { beginsNextAttack, isGone, states, moved } = all[tick];
  // An enemy that is slowing down is still sliding from its attack.
  const isWalking = moved > MIN_MOVE && (all[tick + 1]?.moved ?? 0) >= moved - MIN_MOVE;
  return !isGone && (beginsNextAttack || isWalking || states !== all[end].states);
}

/** At most `count` items, evenly spaced from the first to the last. */
export function spreadOver<Item>(items: readonly Item[], count: number): readonly Item[] {
  if (items.length <= count) return items;
  return Array.from({ length: count }, (_, i) => items[Math.round((i * (items.length - 1)) / (count - 1))]);
}

/** At most `count` uses that the enemy was seen to outlive, from the shortest pause before the next attack to the longest. */
export function variedUses(uses: readonly AttackUse[], count: number): readonly AttackUse[] {
  const pauseOf = ({ timing: { nextAttackAt = Number.MAX_VALUE, activeUntil = 0 } }: AttackUse): number =>
    nextAttackAt - activeUntil;
  const ended = uses.filter(({ timing }) => timing.activeUntil !== undefined && !timing.isLastAct);
  ended.sort((a, b) => pauseOf(a) - pauseOf(b));
  // Uses with the same pause mostly have the same window, so a few of each are enough.
  const alike = groupBy(ended, (use) => String(pauseOf(use)));
  return spreadOver(
    alike.flatMap((same) => spreadOver(same, MAX_ALIKE)),
    count,
  );
}
