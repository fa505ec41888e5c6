import { mountInspector } from 'foekit/inspector';
import type { Trip } from 'foekit/nav';
import { animationClip, arcadeFoes, type Foe, type FoeHit, type Foes } from 'foekit/phaser';
import { creature } from 'foekit/world';
import type Phaser from 'phaser';
import { expectTypeOf, test } from 'vitest';
import { imp } from '../../examples/phaser/imp.js';

declare const scene: Phaser.Scene;
declare const layers: Phaser.Tilemaps.TilemapLayer;
declare const sprite: Phaser.Physics.Arcade.Sprite;

test("a foe has its kind's types, and needs no cast", () => {
  const foes = arcadeFoes(scene, { layers, hero: sprite, onHit: () => {} });
  const foe = foes.add(imp, sprite);
  expectTypeOf(foe.brain.memory.trip).toEqualTypeOf<Trip | null>();
  expectTypeOf(foe).toExtend<Foe>();
  expectTypeOf(imp.brainOf(foes.all[0])?.tuning.windUp).toEqualTypeOf<number | undefined>();
  // @ts-expect-error: it has no such state
  foe.brain.is('chace');
  // @ts-expect-error: it may have no brain
  foes.add(creature({ name: 'post', width: 1, height: 1, health: 1 }), sprite).brain.tick(0);
  mountInspector(foes.brains).selected = foe.brain;
});

test("callbacks get the hero's own type, and any sprite can still replace him", () => {
  const hero = Object.assign(sprite, { lives: 3 });
  const foes = arcadeFoes(scene, { hero, healthOf: ({ lives }) => lives, onHit: (hit) => hit.hero.lives-- });
  expectTypeOf(foes).toEqualTypeOf<Foes>();
  foes.hero = sprite;
  arcadeFoes(scene, { hero, onHit: (hit: FoeHit) => hit.damage });
  arcadeFoes<Phaser.Physics.Arcade.Image>(scene, { hero, onHit: (hit) => hit.by.sprite.body });
});

test("a clip is made from Phaser's animation, its JSON or its config", () => {
  const animation = {} as Phaser.Animations.Animation;
  expectTypeOf(animationClip).toBeCallableWith(animation);
  expectTypeOf(animationClip).toBeCallableWith(animation.toJSON());
  expectTypeOf(animationClip).toBeCallableWith({ key: 'walk', frames: scene.anims.generateFrameNumbers('guard') });
});
