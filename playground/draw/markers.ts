// Draws the marks that explain an actor: links to its parts, its weak points, its guard, and which hero it is.
import type { ActorView } from 'foekit/world';
import { cornersOf, drawArea, middleOf } from './areas.js';
import { along, outline, range, type Vector } from './maths.js';
import { PALETTE, shaded } from './palette.js';
import type { Pen } from './pen.js';

const LINK_SPACING = 0.42;
const MAX_LINKS = 60;
/** A hero's round hurtbox is marked if it spans no more than this share of the hero's width. */
const TINY_HURTBOX_SHARE = 0.6;

function chestOf({ x, y, z, height }: ActorView): Vector {
  return [x, y - z - height / 2];
}

/** Joins a part to its owner with a chain, which goes dark when the part is destroyed. */
export function drawChain(pen: Pen, owner: ActorView, part: ActorView): void {
  const [[fromX, fromY], [toX, toY]] = [chestOf(owner), chestOf(part)];
  const length = Math.hypot(toX - fromX, toY - fromY);
  const links = Math.min(Math.ceil(length / LINK_SPACING) + 1, MAX_LINKS);
  const sag = Math.min(length * 0.12, 0.7);
  const points = range(links + 1).map((i): Vector => {
    const share = i / links;
    return [fromX + (toX - fromX) * share, fromY + (toY - fromY) * share + sag * 4 * share * (1 - share)];
  });
  const metal = shaded(PALETTE.steel, part.health > 0 ? 0.2 : 0.65);
  pen.line(points, 0.1, shaded(metal, 0.4));
  for (const point of points) pen.disc(point, 0.15, metal).disc(point, 0.07, shaded(metal, 0.7));
}

/** Marks the hurtboxes that take more damage than usual with a target, and those that take less with a plate. */
export function drawWeakPoints(pen: Pen, { hurtboxes, width }: ActorView, colour: number, time: number): void {
  for (const hurtbox of hurtboxes) {
    // An upright plate that is just as wide as the body would only look like a box around it.
    if (hurtbox.multiplier < 1 && (hurtbox.outline || Math.abs(hurtbox.width - width) > 0.01))
      drawArea(pen, hurtbox, PALETTE.steel, 0.14, 0.06, 0.6);
    if (hurtbox.multiplier <= 1) continue;
    pen.shape(cornersOf(hurtbox), PALETTE.night, 0.75);
    drawArea(pen, hurtbox, colour, 0.3, 0.07);
    pen
      .shape(cornersOf(hurtbox, 0.5 + 0.08 * Math.sin(time * 6)), colour)
      .shape(cornersOf(hurtbox, 0.22), PALETTE.white);
  }
}

/** Shows a hero's hurtbox if it is a small circle, because the player steers that, and not the body, between bullets. */
export function drawTinyHurtboxes(pen: Pen, { hurtboxes, width }: ActorView, colour: number): void {
  for (const hurtbox of hurtboxes) {
    if (hurtbox.outline?.shape !== 'circle' || hurtbox.width > width * TINY_HURTBOX_SHARE) continue;
    const { radius } = hurtbox.outline;
    const centre = middleOf(hurtbox);
    pen
      .disc(centre, radius + 0.11, PALETTE.night)
      .disc(centre, radius + 0.06, colour)
      .disc(centre, radius, PALETTE.white);
  }
}

/** Shows that a defence is active, as an arc on the side that the actor faces. */
export function drawGuard(pen: Pen, actor: ActorView, isTopDown: boolean): void {
  const { gaze, facing, width, height } = actor;
  const heading = isTopDown ? Math.atan2(gaze.y, gaze.x) : facing > 0 ? 0 : Math.PI;
  const [x, y] = chestOf(actor);
  const arc = range(13).map((i): Vector => {
    const [across, down] = along([0, 0], heading + (i - 6) * 0.16, 1);
    return [x + across * (width * 0.6 + 0.35), y + down * (height * 0.6 + 0.2)];
  });
  pen.line(arc, 0.26, PALETTE.steel, 0.25).line(arc, 0.08, PALETTE.bone, 0.9);
}

/** Hangs an arrow in a hero's own colour above its head. */
export function drawHeroArrow(pen: Pen, { x, y, z, height }: ActorView, colour: number): void {
  const tip = y - z - height - 0.2;
  const corners = outline(x, tip, x - 0.22, tip - 0.28, x + 0.22, tip - 0.28);
  pen.border(corners, 0.1, PALETTE.night).shape(corners, colour);
}
