// What every adapter needs in order to draw foes and bullets: plain colours, bullets' looks, and which frame is due.
import { atan2, getOwn, inArgument, refuse, toFlicks } from '../core/index.js';
import type { BulletStyle, BulletsView } from '../world/index.js';

/** The options of a bullet's look that are the same in every engine. */
export interface PlainBulletLook {
  /** The colour of a plain round bullet, such as `0xff4569`. */
  readonly colour?: number;
  /** Multiplies the picture's size. At 1 its shorter side is as long as the bullet is wide. Default 1. */
  readonly scale?: number;
  /** Whether the picture turns to point where the bullet flies. Draw such a picture pointing right. Default false. */
  readonly rotates?: boolean;
}

const HERO_COLOUR = 0x4fe0cc;
const FOE_COLOURS = [0xff4569, 0xff9a3d, 0xc45cff, 0xff5fd2, 0xf5c518];

/** Returns the colour of a plain sprite or bullet. It follows from the name, so it is the same in every fight. */
export function plainColour(name: string, team?: string): number {
  if (team === 'hero') return HERO_COLOUR;
  const sum = [...name].reduce((total, letter) => total + letter.charCodeAt(0), 0);
  return FOE_COLOURS[sum % FOE_COLOURS.length];
}

/** Writes a colour such as `0xff4569` as `#ff4569`. */
export function cssOf(colour: number): string {
  return `#${colour.toString(16).padStart(6, '0')}`;
}

/** Draws a rounded box with a dark rim and a white core, which can be seen on any background. A square one is a ball. */
export function drawPlain(pen: CanvasRenderingContext2D, colour: number, width: number, height: number): void {
  const side = Math.min(width, height);
  for (const [fill, share] of Object.entries({ '#000000a0': 0, [cssOf(colour)]: 0.06, white: 0.29 })) {
    const inset = side * share;
    pen.fillStyle = fill;
    pen.beginPath();
    pen.roundRect(inset, inset, width - 2 * inset, height - 2 * inset, side / 2);
    pen.fill();
  }
}

/**
 * Refuses looks that could not be drawn.
 *
 * @param pictureKeys The engine's own options. The first gives a picture, and the others need the first.
 * @param checkPicture Is called for each look that has a picture.
 */
export function checkBulletLooks<Look extends PlainBulletLook>(
  looks: false | Readonly<Record<string, Look>>,
  place: string,
  pictureKeys: readonly (keyof Look & string)[],
  checkPicture: (look: Look, place: string) => void,
): void {
  if (looks === false) return;
  inArgument.record(looks, place);
  for (const [style, look] of Object.entries(looks)) {
    const at = `${place}.${style}`;
    inArgument.record(look, at, [...pictureKeys, 'colour', 'scale', 'rotates']);
    inArgument.number(look.scale ?? 1, `${at}.scale`, { min: 0 });
    inArgument.flag(look.rotates ?? false, `${at}.rotates`);
    inArgument.number(look.colour ?? 0, `${at}.colour`, { min: 0, max: 0xffffff, integer: true });
    const [picture] = pictureKeys;
    const given = pictureKeys.find((key) => look[key] !== undefined);
    if (given === undefined) continue;
    if (given !== picture) refuse('argument', at, `it has a "${given}", but no "${picture}".`);
    if (look.colour !== undefined) refuse('argument', at, `give either a "${picture}" or a "colour", and not both.`);
    checkPicture(look, at);
  }
}

/** Draws one bullet. The radius includes the look's `scale`. The angle is in radians, and is 0 unless the look `rotates`. */
export type BulletPen = (x: number, y: number, radius: number, angle: number) => void;

/** Draws all bullets, one style after another, because a change of texture can end an engine's batch. */
export function drawBullets<Look extends PlainBulletLook>(
  { count, x, y, vx, vy, radius, style, styles }: BulletsView,
  looks: Readonly<Record<string, Look>>,
  penFor: (look: Partial<Look>, colour: number) => BulletPen,
): void {
  styles.forEach(({ name, team }: BulletStyle, index) => {
    const look: Partial<Look> = getOwn(looks, name) ?? getOwn(looks, 'default') ?? {};
    const pen = penFor(look, look.colour ?? plainColour(name, team));
    for (let i = 0; i < count; i++)
      if (style[i] === index) pen(x[i], y[i], radius[i] * (look.scale ?? 1), look.rotates ? atan2(vy[i], vx[i]) : 0);
  });
}

/**
 * Returns the index of the frame that is due some seconds into an animation, or undefined once the animation has ended.
 * Times are rounded as they are in a clip, so that a frame and a clip's event fall on the same step. An animation that
 * `returns` goes back through its middle frames.
 */
export function frameDue(
  frameSeconds: readonly number[],
  time: number,
  { loops = false, returns = false },
): number | undefined {
  const order = [...frameSeconds.keys()];
  if (returns) order.push(...order.slice(1, -1).reverse());
  const length = toFlicks(order.reduce((sum, frame) => sum + frameSeconds[frame], 0));
  const now = loops ? toFlicks(time) % length : toFlicks(time);
  let end = 0;
  return order.find((frame) => {
    end += frameSeconds[frame];
    return now < toFlicks(end);
  });
}
