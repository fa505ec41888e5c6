// Shows foes' animations, plain sprites and bullets with Excalibur's graphics.
import * as ex from 'excalibur';
import type { FoeAnimation, PlainBulletLook } from '../host/index.js';
import { type BulletPen, drawPlain, frameDue } from '../host/internal.js';

/** How the bullets of one style look. Give either a `graphic` or a `colour`. */
export interface BulletLook extends PlainBulletLook {
  /** A sprite, or any other graphic. */
  readonly graphic?: ex.Graphic;
}

/** Returns a plain picture. `drawn` keeps it for the next foe or bullet that looks the same. */
export function plainGraphic(drawn: Map<string, ex.Graphic>, colour: number, width = 32, height = 32): ex.Graphic {
  const key = `${colour},${width},${height}`;
  const draw = (pen: CanvasRenderingContext2D) => drawPlain(pen, colour, width, height);
  if (!drawn.has(key)) drawn.set(key, new ex.Canvas({ width, height, cache: true, draw }));
  return drawn.get(key) as ex.Graphic;
}

export function bulletPen(context: ex.ExcaliburGraphicsContext, graphic: ex.Graphic): BulletPen {
  return (x, y, radius, angle) => {
    const scale = (2 * radius) / Math.min(graphic.width, graphic.height);
    context.save();
    context.translate(x, y);
    context.rotate(angle);
    context.scale(scale, scale);
    graphic.draw(context, -graphic.width / 2, -graphic.height / 2);
    context.restore();
  };
}

/** The animation that each copy was made from. A game may give a name to another animation, as when a pool reuses an actor. */
const originals = new WeakMap<ex.Graphic, ex.Graphic>();

/** Shows the frame that is due. Actors often share an animation, so a foe shows a paused copy of its own. */
export function showAnimation({ graphics }: ex.Actor, { name, time, isMirrored }: FoeAnimation): void {
  const original = graphics.getGraphic(name);
  if (!original) return;
  const shownName = original instanceof ex.Animation ? `${name} (foekit)` : name;
  if (shownName !== name && originals.get(graphics.getGraphic(shownName) ?? original) !== original)
    graphics.add(shownName, original.clone());
  const shown = graphics.getGraphic(shownName) as ex.Animation;
  originals.set(shown, original);
  if (graphics.current !== shown) graphics.use(shownName, graphics.getOptions(name) ?? undefined);
  graphics.flipHorizontal = isMirrored;
  if (!(original instanceof ex.Animation)) return;
  const { frames, frameDuration, speed, strategy, canFinish } = original;
  const seconds = frames.map(({ duration }) => (duration || frameDuration) / 1000);
  const due = frameDue(seconds, time * speed, { loops: !canFinish, returns: strategy === 'pingpong' });
  // An animation whose strategy is "end" shows nothing after its last frame.
  shown.goToFrame(due ?? frames.length - (strategy === 'end' ? 0 : 1));
  shown.pause();
}
