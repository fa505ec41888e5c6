import { clamp, easing } from '../maths.js';
import { blend, PALETTE, shaded } from '../palette.js';
import type { DrawContext, Drawing } from './drawing.js';

const BODY_COLOURS = [0x5f7fd6, 0x8f62d9, 0x4f9e8f, 0x7f8fb5, 0x5aa3c9];

/** The drawing for a creature that has no art: a box of its size, with feet, and eyes that show where it faces. */
export function plainDrawing(kind: string): Drawing {
  const coatOfKind =
    BODY_COLOURS[[...kind].reduce((sum, letter) => sum + letter.charCodeAt(0), 0) % BODY_COLOURS.length];
  let squash = 0;
  /** The eyes go no higher than this, so that a weak point on the head does not cover them. */
  let highestEyes = -Infinity;
  return {
    labelled: true,
    draw({ actor, pen, time, dt, isTopDown, colour: ownColour }: DrawContext): void {
      const coat = actor.role === 'hero' ? shaded(ownColour, 0.25) : coatOfKind;
      const alive = actor.health > 0;
      const wanted = alive ? (actor.telegraph ? 0.16 : actor.onFloor ? Math.sin(time * 3) * 0.012 : -0.05) : 0.55;
      squash += (wanted - squash) * easing(16, dt);
      const width = actor.width * (1 + squash * 0.45);
      const height = actor.height * (1 - squash);
      const unit = Math.min(actor.width, actor.height);
      const legs = alive ? unit * 0.12 : 0;
      const colour = alive ? coat : shaded(coat, 0.45);

      const pace = actor.onFloor ? Math.sin(time * 11) * clamp(Math.hypot(actor.vx, actor.vy), 0, 1) : 0;
      const step = actor.climbing ? Math.sin(actor.y * 5) : pace;
      for (const side of actor.climbing ? [-1, 1] : [])
        pen.disc([side * width * 0.3, -height - unit * (0.06 - side * step * 0.1)], unit * 0.14, shaded(coat, 0.35));
      for (const side of alive ? [-1, 1] : []) {
        pen.oval(
          [side * width * 0.24 + side * step * unit * 0.12, -legs * 0.8 - Math.max(side * step, 0) * legs],
          unit * 0.18,
          legs * 0.8,
          shaded(coat, 0.35),
        );
      }
      const corner = Math.min(width, height - legs) * 0.36;
      pen.box(-width / 2, -height, width, height - legs, colour, 1, corner);
      pen.box(
        -width * 0.2,
        -height * 0.45,
        width * 0.58,
        height * 0.45 - legs * 1.8,
        blend(colour, PALETTE.bone, 0.16),
        1,
        corner * 0.6,
      );
      const hurts = actor.hitboxes.some(({ name }) => name === null);
      pen.frame(
        -width / 2,
        -height,
        width,
        height - legs,
        0.07,
        hurts ? PALETTE.harm : blend(colour, PALETTE.bone, 0.4),
        1,
        corner,
      );

      const radius = unit * 0.12;
      for (const { multiplier, top, height: size } of isTopDown ? [] : actor.hurtboxes) {
        const below = top + size - actor.y + radius * 1.8;
        if (multiplier > 1 && below < -actor.height * 0.35) highestEyes = Math.max(highestEyes, below);
      }
      const y = Math.max(-height + Math.min(height * 0.32, unit * 0.42), highestEyes);
      const frown = actor.telegraph || actor.attack ? 0.9 : 0.3;
      for (const side of [-1, 1]) {
        const x = width / 2 - unit * 0.36 + side * radius * 1.35;
        if (!alive) {
          pen.line(
            [
              [x - radius * 0.7, y],
              [x + radius * 0.7, y],
            ],
            radius * 0.45,
            PALETTE.night,
          );
          continue;
        }
        pen
          .oval([x, y], radius, radius * 1.15, PALETTE.bone)
          .disc([x + radius * 0.4, y + radius * 0.1], radius * 0.52, PALETTE.night);
        pen.line(
          [
            [x + side * radius, y - radius * 1.35],
            [x - side * radius, y - radius * (1.35 - frown)],
          ],
          radius * 0.5,
          shaded(coat, 0.65),
        );
      }
    },
  };
}
