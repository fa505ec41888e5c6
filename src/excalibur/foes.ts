// Connects a host to an Excalibur scene: when the foes step, wait and stop.
import * as ex from 'excalibur';
import { inArgument, refuse } from '../core/index.js';
import type { SceneFoes, SceneOptions } from '../host/index.js';
import { checkBulletLooks, drawBullets, sceneHost, sceneSettings } from '../host/internal.js';
import { actorEngine } from './actors.js';
import { type BulletLook, bulletPen, plainGraphic, showAnimation } from './graphics.js';
import { solidsOf } from './walls.js';

/** The options of `excaliburFoes`. The names in `animations` are those that you gave to `actor.graphics.add`. */
export type ExcaliburFoesOptions<Hero = ex.Actor> = SceneOptions<ex.Actor, Hero, ex.Entity, BulletLook>;

/**
 * Runs foekit's kinds on a scene's actors. The foes step after the scene's physics, and wait while the scene is paused or
 * is not the current one. A later call for the same scene stops the foes of this one.
 *
 * @example
 * ```ts
 * import { Actor, type Scene } from 'excalibur';
 * import { patroller } from 'foekit/bestiary';
 * import { excaliburFoes } from 'foekit/excalibur';
 *
 * declare const scene: Scene;
 * declare const player: Actor & { health: number };
 *
 * const foes = excaliburFoes(scene, { hero: player, onHit: ({ hero, damage }) => (hero.health -= damage) });
 * foes.add(patroller, new Actor({ x: 320, y: 160 }));
 * ```
 */
export function excaliburFoes<Hero extends ex.Actor>(
  scene: ex.Scene,
  options: ExcaliburFoesOptions<Hero>,
): SceneFoes<ex.Actor, Hero> {
  const place = 'excaliburFoes';
  if (!(scene instanceof ex.Scene)) inArgument.wrong(scene, place, 'an Excalibur scene, such as game.currentScene');
  const { oneWay, bullets, z } = sceneSettings(place, options);
  checkBulletLooks(bullets, `${place} › bullets`, ['graphic'], ({ graphic }, at) => {
    if (!(graphic instanceof ex.Graphic)) inArgument.wrong(graphic, `${at}.graphic`, 'a graphic, such as a sprite');
  });
  const batch = new ex.Actor({ name: 'foekit-bullets', z });
  if (batch.isActive === undefined) refuse('argument', place, 'it needs Excalibur 0.30 or later.');

  const drawn = new Map<string, ex.Graphic>();
  const onStop = () => {
    for (const subscription of subscriptions) subscription.close();
    if (batch.scene) batch.kill();
  };
  const healthOf = (hero: Hero & { health?: number; hp?: number }) => hero.health ?? hero.hp ?? 1;
  const engine = { ...actorEngine(scene, { ...options, z, drawn }), onStop };
  const { host, update } = sceneHost(engine, solidsOf(scene, oneWay), { healthOf, ...options });
  batch.graphics.forceOnScreen = true;
  batch.graphics.onPostDraw = (context) =>
    drawBullets(host.bullets(), bullets || {}, (look, colour) =>
      bulletPen(context, look.graphic ?? plainGraphic(drawn, colour)),
    );

  scene.emit('foekit-replace', {});
  const subscriptions = [
    scene.on('foekit-replace', () => host.stop()),
    scene.on('activate', () => host.silenceLoops(false)),
    scene.on('deactivate', () => host.silenceLoops(true)),
    scene.on('postupdate', ({ elapsed }) => {
      // `scene.clear()` removes this actor with all the others.
      if (bullets && !batch.scene) scene.add(batch);
      // Only the scene's PauseSystem knows of `scene.pause()`, and versions before 1.0 have neither.
      if (!scene.world.systemManager.systems.some((each) => 'isPaused' in each && each.isPaused))
        update(elapsed / 1000);
      for (const { sprite, animation } of host.all) if (animation) showAnimation(sprite, animation);
    }),
  ];
  return host;
}
