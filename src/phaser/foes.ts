// Joins a Phaser scene to a host.
import type * as Phaser from 'phaser';
import { inArgument, refuse } from '../core/index.js';
import { type Host, type HostOptions, hostFoes } from '../host/index.js';
import { COMMON_OPTIONS } from '../host/internal.js';
import type { ArcadeSprite, Foes, FoesOptions, HeroSprite } from './api.js';
import { checkLooks } from './bullets.js';
import { FoesDisplay } from './display.js';
import { ArcadeEngine } from './engine.js';
import { ArcadeStepper } from './stepping.js';
import { LayerTiles } from './tiles.js';
import { checkPhaserVersion } from './version.js';
import { wallReader } from './walls.js';

/**
 * Runs foekit's kinds on a scene's Arcade sprites. Call it in the scene's `create`. The foes stop when the scene shuts down.
 *
 * @example
 * ```ts
 * import { patroller } from 'foekit/bestiary';
 * import { arcadeFoes } from 'foekit/phaser';
 * import type Phaser from 'phaser';
 *
 * declare const scene: Phaser.Scene;
 * declare const ground: Phaser.Tilemaps.TilemapLayer;
 * declare const player: Phaser.Physics.Arcade.Sprite & { health: number };
 *
 * const foes = arcadeFoes(scene, { layers: ground, hero: player, onHit: ({ damage }) => (player.health -= damage) });
 * foes.add(patroller, scene.physics.add.sprite(320, 160, 'guard'));
 * ```
 */
export function arcadeFoes<
  Sprite extends ArcadeSprite = Phaser.Physics.Arcade.Sprite,
  Hero extends HeroSprite = HeroSprite,
>(scene: Phaser.Scene, options: FoesOptions<Sprite, Hero>): Foes<Sprite> {
  checkPhaserVersion('arcadeFoes');
  if (!scene?.sys) inArgument.wrong(scene, 'arcadeFoes', 'a Phaser scene');
  if (!scene.physics?.world)
    refuse('argument', 'arcadeFoes', "this scene runs no Arcade physics. Set physics: { default: 'arcade' }.");
  inArgument.record(options, 'arcadeFoes', ['layers', 'walls', 'bullets', ...COMMON_OPTIONS]);
  const { layers, walls, bullets = {}, ...common } = options;
  checkLooks(scene, bullets, 'arcadeFoes › bullets');
  const tiles = layers === undefined ? undefined : new LayerTiles(layers);
  const hostOptions = { ...common, tiles, walls: walls === undefined ? undefined : wallReader(walls) };
  const engine = new ArcadeEngine(scene, Object.keys(common.animations ?? {}));
  // Sprites are only passed through, so the code inside does not need the game's own type for them.
  const host = hostFoes(engine, hostOptions as unknown as HostOptions<ArcadeSprite>);
  new ArcadeStepper(scene, host, tiles);
  new FoesDisplay(scene, host, bullets);
  return host as unknown as Host<Sprite, HeroSprite>;
}
