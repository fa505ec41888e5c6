import { along, clamp, easing, outline, range, TURN, type Vector } from '../maths.js';
import { blend, PALETTE, shaded } from '../palette.js';
import type { DrawContext, Drawing } from './drawing.js';
import { transform } from './rig.js';

/** A small craft that is seen from above. It turns to where it aims, and folds its wings to focus. */
export function pilotDrawing(): Drawing {
  let heading = -TURN / 4;
  let focus = 0;
  return {
    isCentred: true,
    draw({ actor, colour, pen, effects, time, dt }: DrawContext): void {
      const isAlive = actor.health > 0;
      const turn = Math.atan2(actor.gaze.y, actor.gaze.x) - heading;
      heading += Math.atan2(Math.sin(turn), Math.cos(turn)) * easing(16, dt);
      focus += (Number(actor.states.includes('focus')) - focus) * easing(18, dt);
      const size = Math.max(actor.width, 0.9);
      // The points are for a craft that points up. The last step undoes the mirroring by the actor's facing.
      const place = (side: number, ...points: number[]): Vector[] =>
        transform(
          [0, 0],
          heading + TURN / 4,
          size,
          outline(...points).map(([x, y]) => [side * x, y]),
        ).map(([x, y]) => [x * actor.facing, y]);
      const paint = (bright: number): number => (isAlive ? bright : shaded(bright, 0.65));
      const span = 0.78 - focus * 0.26;

      for (const side of [-1, 1]) {
        const flame = 0.65 + clamp(Math.hypot(actor.vx, actor.vy) / 20, 0, 0.4) + Math.sin(time * 43 + side) * 0.07;
        if (isAlive)
          effects
            .shape(place(side, 0.09, 0.42, 0.31, 0.42, 0.2, flame + 0.2), colour, 0.5)
            .shape(place(side, 0.14, 0.42, 0.26, 0.42, 0.2, flame - 0.1), PALETTE.white);
        const wing = place(side, 0.1, -0.25, span * 0.8, 0.08, span, -0.14, span, 0.5, 0.4, 0.32, 0.1, 0.4);
        pen.border(wing, 0.09, PALETTE.night).shape(wing, paint(shaded(colour, side > 0 ? 0.25 : 0.05)));
        pen.shape(place(side, 0.1, 0.05, 0.3, 0.14, 0.3, 0.48, 0.1, 0.48), paint(shaded(PALETTE.steel, 0.3)));
      }
      for (const side of [-1, 1])
        pen.shape(
          place(side, 0, -0.78, 0.12, -0.45, 0.21, 0.05, 0.12, 0.38, 0, 0.44),
          paint(side > 0 ? PALETTE.steel : PALETTE.bone),
        );
      pen.shape(place(1, 0, -0.5, 0.07, -0.3, 0, -0.2, -0.07, -0.3), shaded(colour, 0.6));

      for (const i of range(focus > 0.02 ? 4 : 0)) {
        const arc = range(7).map((n) =>
          along([0, 0], time * 2 * actor.facing + (i * TURN) / 4 + (n - 3) * 0.16, size * (1.5 - focus * 0.55)),
        );
        effects.line(arc, 0.05, blend(colour, PALETTE.white, 0.4), focus * 0.8);
      }
    },
  };
}
