// Draws the warnings and the hitboxes that no creature's own art shows.
import type { ActorView, HitboxView } from 'foekit/world';
import { cornersOf, drawArea, middleOf } from './areas.js';
import { along, noise, range, TURN, type Vector } from './maths.js';
import { blend, PALETTE } from './palette.js';
import type { Pen } from './pen.js';

type Beam = Extract<NonNullable<HitboxView['outline']>, { shape: 'beam' }>;

const FADE_IN_SECONDS = 0.12;
const PULSES_PER_SECOND = 2.2;
const DASH_SPACING = 0.9;
const MAX_DASHES = 80;

/** Shows where a hit is about to land. A pulse spreads across a ground marker, and dashes run along a warning line. */
export function drawWarning(pen: Pen, warning: ActorView['warnings'][number]): void {
  const { outline, time, tags, width, height } = warning;
  const strength = Math.min(0.4 + time / FADE_IN_SECONDS, 1);
  const pulse = (time * PULSES_PER_SECOND) % 1;
  drawArea(pen, warning, PALETTE.warning, 0.13 * strength, 0.05, 0.85 * strength);
  if (outline?.shape === 'beam') drawDashes(pen, outline, time);
  else pen.shape(cornersOf(warning, pulse), PALETTE.warning, 0.3 * (1 - pulse * pulse));
  if (tags?.includes('unblockable')) drawDangerSign(pen, middleOf(warning), Math.min(0.45, width / 2, height / 2));
}

function drawDashes(pen: Pen, { from, to }: Beam, time: number): void {
  const angle = Math.atan2(to.y - from.y, to.x - from.x);
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const spacing = Math.max(DASH_SPACING, length / MAX_DASHES);
  for (let start = ((time * 6) % 1) * spacing; start < length; start += spacing) {
    const ends = [start, Math.min(start + spacing / 2, length)];
    pen.line(
      ends.map((distance) => along([from.x, from.y], angle, distance)),
      0.08,
      PALETTE.warning,
    );
  }
}

/** The sign of an attack that cannot be blocked: an exclamation mark in a diamond. */
export function drawDangerSign(pen: Pen, [x, y]: Vector, size: number): void {
  pen
    .star([x, y], 2, size * 1.2, size * 1.2, 0, PALETTE.night, 0.8)
    .star([x, y], 2, size, size, 0, PALETTE.harm)
    .box(x - size * 0.1, y - size * 0.55, size * 0.2, size * 0.65, PALETTE.white)
    .disc([x, y + size * 0.38], size * 0.12, PALETTE.white);
}

/** Draws an open hitbox. The solid part is exactly what hits. */
export function drawHitbox(pen: Pen, hitbox: HitboxView, colour: number, time: number): void {
  const { outline, left, top, width, height } = hitbox;
  if (outline?.shape === 'beam') drawBeam(pen, hitbox, outline, colour, time);
  else if (outline) {
    drawArea(pen, hitbox, colour, 0.35, 0.07);
    pen.shape(cornersOf(hitbox, 0.7 + 0.06 * Math.sin(time * 30)), blend(colour, PALETTE.white, 0.4), 0.25);
  } else pen.box(left, top, width, height, colour, 0.35, 0.15).frame(left, top, width, height, 0.07, colour, 1, 0.15);
}

function drawBeam(pen: Pen, hitbox: HitboxView, { from, to, width }: Beam, colour: number, time: number): void {
  const flicker = Math.sin(time * 47) * 0.06;
  const light = blend(colour, PALETTE.white, 0.5);
  for (const spread of [0.9, 0.55, 0.25]) pen.shape(cornersOf(hitbox, 1 + spread / Math.max(width, 0.5)), colour, 0.1);
  pen
    .shape(cornersOf(hitbox), colour, 0.92)
    .shape(cornersOf(hitbox, 0.62 + flicker), light)
    .shape(cornersOf(hitbox, 0.3 + flicker), PALETTE.white);
  const size = Math.min(width, 1.5);
  for (const { x, y } of [from, to])
    pen.glow([x, y], size + 0.6, colour, 0.5).disc([x, y], size * (0.55 + flicker), PALETTE.white);
  const back = Math.atan2(from.y - to.y, from.x - to.x);
  for (const i of range(7)) {
    const age = time * 5 + i / 7;
    const angle = back + (noise(i, Math.floor(age)) - 0.5) * TURN * 0.45;
    const start = along([to.x, to.y], angle, size * 0.5 + (age % 1) * 1.3);
    pen.line([start, along(start, angle, 0.35)], 0.06, light, 1 - (age % 1));
  }
}
