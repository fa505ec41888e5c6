import type { Point } from 'foekit/level';
import type { ActorView, Gizmo, Rect, View } from 'foekit/world';
import { circle, type Vector } from './maths.js';
import { PALETTE } from './palette.js';
import type { Pen } from './pen.js';

export interface Overlays {
  readonly boxes: boolean;
  /** Of the actors' states, and the props' modes. */
  readonly labels: boolean;
  readonly gizmos: readonly Gizmo[];
  /** Places to point to while they are off screen. */
  readonly goals: readonly Point[];
  /** The id of the actor in the inspector. */
  readonly selected: number | undefined;
  /** Then the selected actor's hitboxes show. */
  readonly isStill: boolean;
}

const THICKNESS = 0.05;
const MARGIN = 0.3;
const ARM = 0.3;

export function drawOverlays(pen: Pen, { actors }: View, { boxes, gizmos, selected, isStill }: Overlays): void {
  for (const actor of actors.filter(({ id }) => boxes || id === selected)) {
    const { id, hurtbox, hitboxes } = actor;
    if (hurtbox && boxes) outline(pen, hurtbox, PALETTE.hero);
    for (const box of hitboxes) if (boxes || (isStill && box.name !== null)) outline(pen, box, PALETTE.harm);
    if (id === selected) brackets(pen, pictureOf(actor));
  }
  for (const gizmo of gizmos) {
    const colour = gizmo.lit ? PALETTE.hero : PALETTE.steel;
    if (gizmo.shape === 'box') {
      pen.frame(gizmo.left, gizmo.top, gizmo.width, gizmo.height, THICKNESS, colour, 0.6);
    } else if (gizmo.shape === 'circle') {
      pen.line(circle([gizmo.centre.x, gizmo.centre.y], gizmo.radius), THICKNESS, colour);
    } else if (gizmo.points.length > 1) {
      const points = gizmo.points.map(({ x, y }): Vector => [x, y]);
      pen.line(points, THICKNESS, colour, 0.8);
      // A line that closes is an area, such as a cone of sight. Any other is a route, or a ray.
      const isArea = points.length > 3 && String(points[0]) === String(points.at(-1));
      if (isArea) pen.shape(points, colour, 0.16);
      else for (const point of points.slice(1)) pen.disc(point, 0.09, colour);
    }
  }
}

/** About where an actor is drawn. From above, its picture rises over its place. */
export function pictureOf({ x, y, z, width, height }: ActorView): Rect {
  return {
    left: x - width / 2 - MARGIN,
    top: y - z - height - MARGIN,
    width: width + 2 * MARGIN,
    height: height + 2 * MARGIN,
  };
}

function brackets(pen: Pen, { left, top, width, height }: Rect): void {
  for (const [x, inward] of [
    [left, ARM],
    [left + width, -ARM],
  ])
    for (const [y, down] of [
      [top, ARM],
      [top + height, -ARM],
    ])
      pen.line(
        [
          [x + inward, y],
          [x, y],
          [x, y + down],
        ],
        THICKNESS * 1.4,
        PALETTE.bone,
        0.8,
      );
}

function outline(pen: Pen, { left, top, width, height }: Rect, colour: number): void {
  pen.box(left, top, width, height, colour, 0.14).frame(left, top, width, height, THICKNESS, colour);
}
