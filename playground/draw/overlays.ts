// Draws over the world: hitboxes, gizmos, the selection, and arrows to goals that are off screen.
import type { Point } from 'foekit/level';
import type { ActorView, Gizmo, Rect, View } from 'foekit/world';
import { cornersOf, drawArea, middleOf } from './areas.js';
import type { Camera } from './camera.js';
import type { Caption } from './captions.js';
import { along, circle, type Vector } from './maths.js';
import { PALETTE } from './palette.js';
import type { Pen } from './pen.js';

export interface Overlays {
  readonly boxes: boolean;
  /** Whether to label the actors' states and dim the props that are asleep. */
  readonly labels: boolean;
  /** Whether to show the paths of moving platforms, and patrol routes. */
  readonly routes: boolean;
  readonly gizmos: readonly Gizmo[];
  /** Places to point to while they are off screen. */
  readonly goals: readonly Point[];
  /** The id of the actor in the inspector. */
  readonly selected: number | undefined;
  /** Whether the game is paused, in which case the selected actor's hitboxes are shown. */
  readonly isStill: boolean;
}

const THICKNESS = 0.05;
const FILL_ALPHA = 0.14;
const MARGIN = 0.3;
const BRACKET_LENGTH = 0.3;

export function drawOverlays(
  pen: Pen,
  { actors, perspective }: View,
  { boxes, gizmos, selected, isStill }: Overlays,
): void {
  for (const actor of actors.filter(({ id }) => boxes || id === selected)) {
    const { id, x, y, width, depth, role, hurtbox, hurtboxes, hitboxes, warnings } = actor;
    if (boxes) {
      if (perspective === 'top-down' && role !== 'projectile')
        pen.frame(x - width / 2, y - depth / 2, width, depth, THICKNESS / 2, PALETTE.steel, 0.8);
      for (const area of hurtboxes.length === 0 && hurtbox ? [hurtbox] : hurtboxes)
        drawArea(pen, area, PALETTE.hero, FILL_ALPHA, THICKNESS);
    }
    if (boxes || isStill) for (const area of warnings) pen.border(cornersOf(area), THICKNESS, PALETTE.warning);
    for (const area of hitboxes)
      if (boxes || (isStill && area.name !== null)) drawArea(pen, area, PALETTE.harm, FILL_ALPHA, THICKNESS);
    if (id === selected) drawBrackets(pen, drawnBoundsOf(actor));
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

/** The multipliers of the hurtboxes of each actor that has several, or one that scales its damage. */
export function multiplierCaptions({ actors }: View): Caption[] {
  return actors.flatMap(({ hurtboxes }) =>
    hurtboxes
      .filter(({ multiplier }) => hurtboxes.length > 1 || multiplier !== 1)
      .map((hurtbox) => ({
        text: `${hurtbox.name} ×${Number(hurtbox.multiplier.toFixed(2))}`,
        at: middleOf(hurtbox),
        colour: PALETTE.hero,
      })),
  );
}

/** The rough bounds of an actor's drawing. From above, the drawing extends upward from the actor's position. */
export function drawnBoundsOf({ x, y, z, width, height }: ActorView): Rect {
  return {
    left: x - width / 2 - MARGIN,
    top: y - z - height - MARGIN,
    width: width + 2 * MARGIN,
    height: height + 2 * MARGIN,
  };
}

function drawBrackets(pen: Pen, { left, top, width, height }: Rect): void {
  for (const [x, inward] of [
    [left, BRACKET_LENGTH],
    [left + width, -BRACKET_LENGTH],
  ])
    for (const [y, down] of [
      [top, BRACKET_LENGTH],
      [top + height, -BRACKET_LENGTH],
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

/** How far the arrows are from the screen's edge, in tiles. */
const INSET = 1;

/** Draws an arrow at the screen's edge for each place that is off screen. */
export function drawOffscreenArrows(pen: Pen, places: readonly Point[], camera: Camera, time: number): void {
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
