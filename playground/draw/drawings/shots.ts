// The drawings of projectiles.
import { along, noise, range, TURN, type Vector } from '../maths.js';
import { blend, PALETTE, shaded } from '../palette.js';
import type { Pen } from '../pen.js';
import type { DrawContext, Drawing } from './drawing.js';

function colourOf({ actor, hero }: DrawContext): number {
  return actor.team === hero.team ? PALETTE.hero : PALETTE.harm;
}

function drawTrail(context: DrawContext, width: number): void {
  const { actor, effects } = context;
  const speed = Math.hypot(actor.vx, actor.vy);
  if (speed < 3) return;
  const middle: Vector = [0, -actor.height / 2];
  const back = Math.atan2(-actor.vy, -actor.vx * actor.facing);
  const length = actor.width / 2 + Math.min(speed * 0.09, 3);
  effects.ribbon(
    [middle, along(middle, back, length / 2), along(middle, back, length)],
    width,
    colourOf(context),
    0.35,
  );
}

export const swordDrawing: Drawing = {
  draw(context: DrawContext): void {
    const { pen, actor } = context;
    const tip = actor.width / 2;
    const y = -actor.height / 2;
    const guard = -tip * 0.72;
    drawTrail(context, 0.6);
    pen.shape(
      [
        [guard, y - 0.13],
        [tip * 0.75, y - 0.11],
        [tip, y],
        [tip * 0.75, y + 0.11],
        [guard, y + 0.13],
      ],
      colourOf(context),
    );
    pen.line(
      [
        [guard, y],
        [tip * 0.8, y],
      ],
      0.05,
      PALETTE.white,
    );
    pen
      .line(
        [
          [-tip, y],
          [guard, y],
        ],
        0.12,
        colourOf(context),
      )
      .line(
        [
          [guard, y - 0.3],
          [guard, y + 0.3],
        ],
        0.1,
        PALETTE.bone,
      );
  },
};

export const barbDrawing: Drawing = {
  draw(context: DrawContext): void {
    const { pen, effects, actor, time } = context;
    const shiver = actor.telegraph ? 0.08 : 0;
    const middle: Vector = [Math.sin(time * 70) * shiver, -actor.height / 2 + Math.cos(time * 83) * shiver];
    drawTrail(context, actor.width);
    effects.glow(middle, actor.width * 1.3, colourOf(context), 0.25);
    pen.star(middle, 7, actor.width * 0.85, actor.width * 0.36, time * 1.5 + actor.id, colourOf(context));
    pen.disc(middle, actor.width * 0.16, PALETTE.bone);
  },
};

export function drawRock(pen: Pen, middle: Vector, radius: number, angle: number, colour: number): void {
  const corners = range(7).map((i) => along(middle, angle + (i * TURN) / 7, radius * (0.85 + noise(i, 3) * 0.3)));
  pen
    .shape(corners, colour)
    .shape([middle, ...corners.slice(0, 4)], shaded(colour, 0.35))
    .shape([middle, ...corners.slice(4, 6)], blend(colour, PALETTE.bone, 0.45));
}

export const stoneDrawing: Drawing = {
  draw(context: DrawContext): void {
    const { pen, effects, actor, time } = context;
    const middle: Vector = [0, -actor.height / 2];
    drawTrail(context, actor.width);
    effects.glow(middle, actor.width * 1.1, colourOf(context), 0.3);
    drawRock(pen, middle, actor.width * 0.62, time * 11, colourOf(context));
  },
};

/** The drawing for a projectile that has no art. */
export const plainShotDrawing: Drawing = {
  draw(context: DrawContext): void {
    const { pen, effects } = context;
    const { width, height } = context.actor;
    const thickness = Math.min(width, height);
    drawTrail(context, thickness);
    effects.glow([0, -height / 2], thickness * 1.1, colourOf(context), 0.3);
    pen.box(-width / 2, -height, width, height, colourOf(context), 1, thickness / 2);
    pen.oval([width * 0.08, -height / 2], width * 0.26, height * 0.26, PALETTE.white, 0.9);
  },
};

export const arrowDrawing: Drawing = {
  draw(context: DrawContext): void {
    const { pen, actor } = context;
    const isFlying = actor.hitboxes.length > 0;
    const back = Math.atan2(-actor.heading.y - (isFlying || actor.z > 0 ? 0 : 0.7), -actor.heading.x * actor.facing);
    const tail = along([0, 0], back, isFlying ? 0.9 : 0.55);
    drawTrail(context, 0.22);
    pen.line([[0, 0], tail], isFlying ? 0.09 : 0.05, isFlying ? colourOf(context) : PALETTE.wood);
    for (const side of [-0.7, 0.7])
      pen.line(
        [along(tail, back, -0.12), along(tail, back + side, 0.1)],
        0.05,
        isFlying ? PALETTE.bone : PALETTE.steel,
      );
    if (isFlying) pen.star([0, 0], 3, 0.2, 0.1, back + Math.PI, colourOf(context));
  },
};
