import type { Point } from 'foekit/level';
import type { Camera } from './camera.js';
import { along, type Vector } from './maths.js';
import { PALETTE } from './palette.js';
import type { Pen } from './pen.js';

/** In tiles, from the screen's edge. */
const INSET = 1;

/** An arrow at the screen's edge for each place that is beyond it. */
export function drawBearings(pen: Pen, places: readonly Point[], camera: Camera, time: number): void {
  const { left, top, width, height } = camera;
  const middle: Vector = [left + width / 2, top + height / 2];
  for (const { x, y } of places.filter((place) => !camera.shows(place, 0))) {
    const angle = Math.atan2(y - middle[1], x - middle[0]);
    const toEdge = Math.min(
      (width / 2 - INSET) / Math.abs(Math.cos(angle)),
      (height / 2 - INSET) / Math.abs(Math.sin(angle)),
    );
    const at = along(middle, angle, toEdge + Math.sin(time * 5) * 0.08);
    const corners = [
      along(at, angle, 0.42),
      along(at, angle + 2.3, 0.38),
      along(at, angle, -0.08),
      along(at, angle - 2.3, 0.38),
    ];
    pen.disc(at, 0.58, PALETTE.night, 0.8).shape(corners, PALETTE.flame);
  }
}
