// Finds which of a victim's hurtboxes a moving shape touches.
import type { Point } from '../../level/index.js';
import {
  circleShape,
  firstTouch,
  gapBetweenShapes,
  type HitShape,
  NEVER,
  type ShapeMove,
  shapesOverlap,
} from '../../level/internal.js';
import type { HurtboxStats } from '../definitions/shapes.js';
import type { ActorState } from '../state/state.js';
import { type MovingShape, placeBox, placeHurtbox } from './shapes.js';

export interface Touch {
  /** When in this tick's moves they touch, from 0 to 1. */
  readonly time: number;
  /** It is undefined if the victim's kind has no `hurtboxes`. */
  readonly hurtbox: HurtboxStats | undefined;
}

const DOT_RADIUS = 0.001;

/** Says whether a touch of a hurtbox counts, at a time from 0 to 1. A wall may be in the way. */
export type TouchFilter = (hurtbox: MovingShape, time: number) => boolean;

/** For a shot, which hits the first hurtbox in its path. Of two that it reaches together, it hits the weaker spot. */
export function touchHurtboxes(victim: ActorState, shape: HitShape, move: ShapeMove): Touch | undefined {
  return bestTouch(
    victim,
    (target) => firstTouch(shape, move, target.shape, target.move),
    (touch, best) => (touch.time === best.time ? multiplierOf(touch) > multiplierOf(best) : touch.time < best.time),
  );
}

/**
 * For a hitbox or a creature's body, which hits the weakest spot that it touches. The time is 1 if they overlap now.
 *
 * @param isInstant Whether only an overlap at the present instant counts.
 */
export function touchWeakestHurtbox(
  victim: ActorState,
  { shape, move }: MovingShape,
  counts: TouchFilter,
  isInstant = false,
): Touch | undefined {
  const timeFor = (target: MovingShape): number => {
    if (shapesOverlap(shape, target.shape) && counts(target, 1)) return 1;
    return isInstant ? NEVER : firstTouch(shape, move, target.shape, target.move, (time) => counts(target, time));
  };
  return bestTouch(victim, timeFor, (touch, best) => multiplierOf(touch) > multiplierOf(best));
}

/** For something that has struck the victim's body, such as a thrown prop. Of two that are as near, it is the weaker spot. */
export function hurtboxNearest(victim: ActorState, { x, y }: Point): HurtboxStats | undefined {
  const dot = circleShape(x, y, DOT_RADIUS);
  const gapTo = (hurtbox: HurtboxStats): number =>
    Math.max(gapBetweenShapes(placeHurtbox(victim, hurtbox).shape, dot), 0);
  return [...(victim.stats.hurtboxes ?? [])].sort((a, b) => gapTo(a) - gapTo(b) || b.multiplier - a.multiplier)[0];
}

function multiplierOf({ hurtbox }: Touch): number {
  return hurtbox?.multiplier ?? 1;
}

function bestTouch(
  victim: ActorState,
  timeFor: (hurtbox: MovingShape) => number,
  isBetter: (touch: Touch, best: Touch) => boolean,
): Touch | undefined {
  const { hurtboxes = [undefined], hurtWidth, hurtHeight, hurtDepth } = victim.stats;
  let best: Touch | undefined;
  for (const hurtbox of hurtboxes) {
    const time = timeFor(hurtbox ? placeHurtbox(victim, hurtbox) : placeBox(victim, hurtWidth, hurtHeight, hurtDepth));
    if (time !== NEVER && (!best || isBetter({ time, hurtbox }, best))) best = { time, hurtbox };
  }
  return best;
}
