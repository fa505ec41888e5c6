// An ordinary Kaplay player, who knows nothing of foekit.
import type { KAPLAYCtx } from 'kaplay';
import { TILE } from './art.js';

export const FULL_HEALTH = 6;

/** The player triggers "slash" with the box that his sword covers. */
export function addPlayer(k: KAPLAYCtx, x: number, y: number) {
  const player = k.add([
    k.pos(x, y),
    k.sprite('hero'),
    k.anchor('bot'),
    k.area({ shape: new k.Rect(k.vec2(0), 18, 44) }),
    k.body({ jumpForce: 19 * TILE }),
    k.health(FULL_HEALTH),
    k.opacity(),
    k.z(2),
    { safeFor: 0, sinceSlash: 1 },
  ]);
  player.onBeforePhysicsResolve((collision) => {
    const isLanding = player.vel.y >= 0 && player.pos.y - collision.target.pos.y < TILE / 2;
    if (collision.target.is('oneWay') && !isLanding) collision.preventResolution();
  });
  player.onKeyPress('space', () => player.isGrounded() && player.jump());
  player.onKeyPress(['j', 'x'], () => {
    if (player.sinceSlash < 0.35) return;
    player.sinceSlash = 0;
    player.trigger('slash', {
      left: player.pos.x - (player.flipX ? 56 : 0),
      top: player.pos.y - 56,
      width: 56,
      height: 56,
    });
  });
  player.onUpdate(() => {
    const direction = Number(k.isKeyDown(['d', 'right'])) - Number(k.isKeyDown(['a', 'left']));
    player.move(direction * 7 * TILE, 0);
    if (direction !== 0) player.flipX = direction < 0;
    player.safeFor -= k.dt();
    player.sinceSlash += k.dt();
    player.opacity = player.safeFor > 0 ? k.wave(0.3, 0.9, k.time() * 30) : 1;
    const animation = player.sinceSlash < 0.15 ? 'slash' : direction === 0 ? 'stand' : 'walk';
    if (player.getCurAnim()?.name !== animation) player.play(animation);
  });
  return player;
}
