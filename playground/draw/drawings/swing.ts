// The trail that a sword leaves as it sweeps through a hitbox.
import type { ActorView, Rect } from 'foekit/world';
import { clamp, range, type Vector } from '../maths.js';
import { blend, PALETTE } from '../palette.js';
import type { Pen } from '../pen.js';

const SWEEP_SECONDS = 0.07;
const SEGMENTS = 20;

/** How much of a swing is done after some seconds, from 0 to 1. */
export function sweptShare(seconds: number): number {
  return clamp(0.55 + (0.45 * seconds) / SWEEP_SECONDS, 0, 1);
}

/** A rectangle of the level in a drawing's own coordinates, in which +x is ahead. */
export function inDrawing({ left, top, width, height }: Rect, { x, y, facing }: ActorView): Rect {
  return { left: facing > 0 ? left - x : x - left - width, top: top - y, width, height };
}

/** Draws a crescent that reaches the far edge, the top and the bottom of a box. `direction` is 1 for a downward cut. */
export function drawSwing(pen: Pen, box: Rect, seconds: number, direction: 1 | -1, colour: number): void {
  const swept = sweptShare(seconds);
  const edge = (thickness: number): Vector[] =>
    range(SEGMENTS + 1).map((i) => {
      const share = i / SEGMENTS;
      const angle = direction * (swept * share - 0.5) * Math.PI;
      const reach = 1 - thickness * share;
      return [
        box.left + Math.max(Math.cos(angle), 0) ** 0.7 * box.width * reach,
        box.top + (box.height / 2) * (1 + Math.sin(angle) * (1 - thickness * share * 0.45)),
      ];
    });
  const crescent = (thickness: number): Vector[] => [...edge(0), ...edge(thickness).reverse()];
  pen
    .shape(crescent(0.95), colour, 0.28)
    .shape(crescent(0.4), colour, 0.65)
    .shape(crescent(0.11), blend(colour, PALETTE.white, 0.55));
}
