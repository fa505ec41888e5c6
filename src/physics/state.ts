// The state of one prop.
import { cos, type Overrides, sin } from '../core/index.js';
import type { Shape } from '../level/internal.js';
import type { PropMode, PropView } from '../world/index.js';
import type { PropSpec, PropStats } from './kind.js';

/** A throw that has not come to rest. */
export interface Throw {
  /** The thrower's id. */
  readonly by: number;
  /** Whether it still overlaps its thrower. Until it is clear, it passes through the thrower's layer. */
  readonly leaving: boolean;
  readonly victims: readonly number[];
  /** For how long it has been too slow to hurt, in flicks. */
  readonly slowFor: number;
}

export interface Pose {
  readonly x: number;
  readonly y: number;
  readonly angle: number;
  readonly vx: number;
  readonly vy: number;
  readonly spin: number;
}

/** One prop, of which Rapier holds only a copy. It is replaced and never changed, so snapshots can share it. */
export interface PropState extends Pose {
  readonly id: number;
  readonly kind: PropSpec;
  /** The tunables that were set on this prop alone. */
  readonly set: Overrides;
  readonly stats: PropStats;
  readonly mode: PropMode;
  readonly asleep: boolean;
  /** Whether it has been changed since Rapier last stepped. */
  readonly edited: boolean;
  /** Its age in flicks, which is counted only if it has a lifetime. */
  readonly age: number;
  /** Whether it is on its way up through a one-way tile. */
  readonly passing: boolean;
  readonly flight: Throw | null;
  readonly piece: PropView['piece'];
}

export const MAX_PROPS = 5000;
export const POSITION_LIMITS = { min: -1e5, max: 1e5 } as const;

export function isDynamic({ mode }: PropState): boolean {
  return mode === 'dynamic' || mode === 'upright';
}

export function shapeOf({ x, y, angle, stats: { width, height, radius } }: PropState): Shape {
  const isRound = radius !== undefined;
  const turn = isRound ? Math.PI / 4 : angle;
  return {
    x,
    y,
    halfWidth: width / 2,
    halfHeight: height / 2,
    cos: turn === 0 ? 1 : cos(turn),
    sin: sin(turn),
    isRound,
  };
}

/** The changes that put a prop in a mode. They stop any motion that the mode does not allow. */
export function inMode(mode: PropMode): Partial<PropState> {
  if (mode === 'dynamic') return { mode };
  return mode === 'upright' ? { mode, spin: 0 } : { mode, spin: 0, vx: 0, vy: 0, flight: null };
}
