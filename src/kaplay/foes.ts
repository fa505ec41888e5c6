// Connects a host to a Kaplay scene: when the foes step, wait and stop.
import type { GameObj, KAPLAYCtx } from 'kaplay';
import { inArgument, refuse } from '../core/index.js';
import type { SceneFoes, SceneOptions } from '../host/index.js';
import { checkBulletLooks, drawBullets, sceneHost, sceneSettings, Transforms } from '../host/internal.js';
import { type BulletLook, bulletPen, showAnimation } from './graphics.js';
import { isPaused, objectEngine } from './objects.js';
import { solidsOf } from './walls.js';

/** The options of `kaplayFoes`. The names in `animations` are those in the `anims` of each foe's sprite. */
export type KaplayFoesOptions<Hero = GameObj> = SceneOptions<GameObj, Hero, GameObj, BulletLook>;

/**
 * Runs foekit's kinds on a scene's game objects. Call it in the scene's function. The foes wait while the game or a
 * parent of the hero is paused, and stop when `go` leaves the scene.
 *
 * @example
 * ```ts
 * import { patroller } from 'foekit/bestiary';
 * import { kaplayFoes } from 'foekit/kaplay';
 * import type { GameObj, KAPLAYCtx } from 'kaplay';
 *
 * declare const k: KAPLAYCtx;
 * declare const player: GameObj;
 *
 * const foes = kaplayFoes(k, { hero: player, onHit: ({ hero, damage }) => hero.hurt(damage) });
 * foes.add(patroller, k.add([k.pos(320, 160), k.sprite('guard')]));
 * ```
 */
export function kaplayFoes<Hero extends GameObj>(
  k: KAPLAYCtx,
  options: KaplayFoesOptions<Hero>,
): SceneFoes<GameObj, Hero> {
  const place = 'kaplayFoes';
  if (typeof k?.onSceneLeave !== 'function') inArgument.wrong(k, place, 'what kaplay() returned');
  const { oneWay, bullets, z } = sceneSettings(place, options);
  checkBulletLooks(bullets, `${place} › bullets`, ['sprite', 'frame'], ({ sprite, frame = 0 }, at) => {
    const asset = k.getSprite(inArgument.text(sprite, `${at}.sprite`));
    if (!asset) refuse('argument', `${at}.sprite`, `the game has no sprite "${sprite}". Load it first.`);
    inArgument.number(frame, `${at}.frame`, {
      min: 0,
      max: (asset.data?.frames.length ?? Infinity) - 1,
      integer: true,
    });
  });

  const transforms = new Transforms<GameObj>(({ angle = 0 }) => k.deg2rad(angle), k.VERSION < '4');
  const onStop = () => {
    for (const listener of listeners) listener.cancel();
    batch.destroy();
  };
  const engine = { ...objectEngine(k, { ...options, z, transforms }), onStop };
  engine.checkSprite?.(options.hero, `${place} › hero`);
  let root: GameObj = options.hero;
  while (root.parent) root = root.parent;
  // `hp` is a function until Kaplay 4000.
  const healthOf = (hero: GameObj) => (typeof hero.hp === 'function' ? hero.hp() : (hero.hp ?? hero.health ?? 1));
  const { host, update, measureAgain } = sceneHost<GameObj, Hero, GameObj>(engine, solidsOf(root, transforms, oneWay), {
    healthOf,
    ...options,
  });

  const draw = () => bullets && drawBullets(host.bullets(), bullets, (look, colour) => bulletPen(k, look, colour));
  const batch = k.add([k.z(z), 'foekit-bullets', { draw }]);
  // A scene can start before its sprites have loaded. Until then its objects have no size, and no animations to check.
  let isLoading = k.loadProgress() < 1;
  const finishLoading = () => {
    isLoading = false;
    measureAgain();
    for (const { sprite, kind } of host.all) engine.checkSprite?.(sprite, `foes.add › ${kind} › sprite`, kind);
  };
  const listeners = [
    k.onSceneLeave(() => host.stop()),
    // The root is updated after its children, so the heroes have moved by now.
    root.onUpdate(() => {
      if (isLoading && k.loadProgress() === 1) finishLoading();
      if (isLoading || batch.paused || isPaused(host.hero.parent)) return;
      update(k.dt());
      for (const { sprite, animation } of host.all)
        if (animation && !isPaused(sprite)) showAnimation(k, sprite, animation);
    }),
  ];
  return host;
}
