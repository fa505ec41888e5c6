import type { Gizmo, Rect, View } from 'foekit/world';
import { along, range, TURN, type Vector } from './maths.js';
import { PALETTE } from './palette.js';
import type { Pen } from './pen.js';

export interface Overlays {
  readonly boxes: boolean;
  readonly gizmos: readonly Gizmo[] | undefined;
}

const THICKNESS = 0.05;

export function drawOverlays(pen: Pen, { actors }: View, { boxes, gizmos = [] }: Overlays): void {
  for (const { hurtbox, hitboxes } of boxes ? actors : []) {
    if (hurtbox) outline(pen, hurtbox, PALETTE.hero);
    for (const box of hitboxes) outline(pen, box, PALETTE.harm);
  }
  for (const gizmo of gizmos) {
    const colour = gizmo.lit ? PALETTE.hero : PALETTE.steel;
    if (gizmo.shape === 'box') {
      pen.frame(gizmo.left, gizmo.top, gizmo.width, gizmo.height, THICKNESS, colour, 0.6);
    } else if (gizmo.shape === 'circle') {
      pen.line(
        range(33).map((i) => along([gizmo.centre.x, gizmo.centre.y], (i * TURN) / 32, gizmo.radius)),
        THICKNESS,
        colour,
      );
    } else if (gizmo.points.length > 1) {
      const points = gizmo.points.map(({ x, y }): Vector => [x, y]);
      pen.line(points, THICKNESS, colour, 0.8);
      for (const point of points.slice(1)) pen.disc(point, 0.09, colour);
    }
  }
}

function outline(pen: Pen, { left, top, width, height }: Rect, colour: number): void {
  pen.box(left, top, width, height, colour, 0.14).frame(left, top, width, height, THICKNESS, colour);
}
