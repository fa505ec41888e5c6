import { cos, type Overrides, sin } from '../core/index.js';
import type { Shape } from '../level/internal.js';
import type { PropMode, PropView } from '../world/index.js';
import type { Figures, PropSpec } from './kind.js';

/** A throw that has not come to rest. */
export interface Flight {
  /** The thrower's id. */
  readonly by: number;
  /** Until it is clear of its thrower, it passes through that one's layer. */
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

/** One prop. This is the truth, and Rapier is told of it. It is replaced whole, so that snapshots can share it. */
export interface PropState extends Pose {
  readonly id: number;
  readonly kind: PropSpec;
  /** Its own tunables. */
  readonly set: Overrides;
  readonly figures: Figures;
  readonly mode: PropMode;
  readonly asleep: boolean;
  /** Whether it has been changed since Rapier last stepped. */
  readonly edited: boolean;
  /** In flicks. It is counted only for a prop that has a lifetime. */
  readonly age: number;
  /** Whether it is on its way up through a one-way tile. */
  readonly passing: boolean;
  readonly flight: Flight | null;
  readonly piece: PropView['piece'];
}

export const MOST_PROPS = 5000;
export const PLACES = { min: -1e5, max: 1e5 } as const;

export function isDynamic({ mode }: PropState): boolean {
  return mode === 'dynamic' || mode === 'upright';
}

export function shapeOf({ x, y, angle, figures: { width, height, radius } }: PropState): Shape {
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

/** The changes that put a prop in a mode. What it can no longer do by itself, it stops. */
export function inMode(mode: PropMode): Partial<PropState> {
  if (mode === 'dynamic') return { mode };
  return mode === 'upright' ? { mode, spin: 0 } : { mode, spin: 0, vx: 0, vy: 0, flight: null };
}
