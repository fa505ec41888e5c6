// Shows foes' animations and bullets with Kaplay's sprites.
import type { GameObj, KAPLAYCtx, SpriteData } from 'kaplay';
import type { FoeAnimation, PlainBulletLook } from '../host/index.js';
import { type BulletPen, cssOf, frameDue } from '../host/internal.js';

/** How the bullets of one style look. Give either a `sprite` or a `colour`. */
export interface BulletLook extends PlainBulletLook {
  /** The name of one of the game's sprites. */
  readonly sprite?: string;
  /** A frame of that sprite. Default 0. */
  readonly frame?: number;
}

/** Returns the animations of an object's sprite, or undefined until the sprite has loaded. */
export function animationsOf(k: KAPLAYCtx, object: GameObj): SpriteData['anims'] | undefined {
  // Kaboom 3000 tells the name of an object's sprite only through `inspect`.
  const name = object.sprite ?? object.c('sprite')?.inspect?.()?.slice(1, -1);
  return name === undefined ? {} : k.getSprite(name)?.data?.anims;
}

/** Shows the frame that is due. Kaplay's own playback is stopped, because it would keep a time of its own. */
export function showAnimation(k: KAPLAYCtx, object: GameObj, { name, time, isMirrored }: FoeAnimation): void {
  const given: SpriteData['anims'][string] | undefined = object.getAnim?.(name) ?? animationsOf(k, object)?.[name];
  if (given === undefined) return;
  const { from = 0, to = from, ...animation } = typeof given === 'number' ? { from: given } : given;
  const frames =
    animation.frames ?? Array.from({ length: Math.abs(to - from) + 1 }, (_, i) => from + i * Math.sign(to - from));
  // Kaplay has listed the way back of a ping-pong in `frames`, unless the game gave that list itself.
  const manner = { loops: animation.loop, returns: animation.pingpong && !animation.frames };
  const seconds = frames.map(() => 1 / (animation.speed ?? 10));
  object.stop();
  Object.assign(object, {
    frame: frames.at(frameDue(seconds, time * object.animSpeed, manner) ?? -1),
    flipX: isMirrored,
  });
}

export function bulletPen(k: KAPLAYCtx, { sprite, frame = 0 }: BulletLook, colour: number): BulletPen {
  const [color, data] = [k.Color.fromHex(cssOf(colour)), sprite && k.getSprite(sprite)?.data];
  return (x, y, radius, radians) => {
    const pos = k.vec2(x, y);
    if (sprite && data) {
      const { w, h } = data.frames[frame];
      const scale = (2 * radius) / Math.min(data.tex.width * w, data.tex.height * h);
      k.drawSprite({ sprite, frame, pos, anchor: 'center', scale, angle: k.rad2deg(radians) });
    } else {
      k.drawCircle({ pos, radius, color, resolution: 0.5 });
      k.drawCircle({ pos, radius: radius * 0.45, resolution: 0.25 });
    }
  };
}
