// A foe's place and size are its own, whatever the game does to the look of its sprite.
import { arcadeFoes } from 'foekit/phaser';
import { expect, test, vi } from 'vitest';
import { dummy, room, stage } from './game.js';

const FLOOR = room(40, 6);
const walker = dummy({ enter: ({ body }) => body.move(1.5) });
const bodyInTiles = ({ body }) => [body.center.x, body.bottom, body.width, body.height].map((pixels) => pixels / 32);
const near = (...numbers) => numbers.map((number) => expect.closeTo(number, 6));

test.each([30, 144])('a scale tween leaves a walking foe on its course, at %i Hz', async (hz) => {
  const { scene, foes, run } = await stage(FLOOR, { hz });
  const { sprite, body } = foes.add(walker, scene.physics.add.sprite(320, 6 * 32 - 16, '__DEFAULT'));
  for (let frame = 0; frame < hz; frame++) {
    sprite.setScale(1 + 0.2 * Math.sin((Math.PI * frame) / hz));
    run(1 / hz);
  }
  expect([body.x, body.y, sprite.x / 32, sprite.getBottomCenter().y / 32]).toEqual(near(11.5, 6, 11.5, 6));
});

test.each([
  [2, 2],
  [0.25, 3],
  [-1, 1],
])('after setScale(%d, %d), the body has the size of its kind', async (scaleX, scaleY) => {
  const { add, run } = await stage(FLOOR);
  const { sprite, hurtbox } = add(walker, 10, 6);
  sprite.setScale(scaleX, scaleY);
  run(1);
  const { x, y, width, height } = sprite.body;
  expect([x, y, width, height, sprite.x]).toEqual(near(11 * 32, 4 * 32, hurtbox.width, hurtbox.height, 11.5 * 32));
});

test('a sprite that shrinks to nothing and grows back is where its foe has walked to', async () => {
  const { add, run } = await stage(FLOOR);
  const { sprite } = add(walker, 10, 6);
  sprite.setScale(0);
  run(1);
  sprite.setScale(1);
  run(1);
  expect(bodyInTiles(sprite)).toEqual(near(13, 6, 1, 2));
});

test('a foe in scaled containers walks at its own speed, and is drawn where it is', async () => {
  const { scene, foes, run } = await stage(FLOOR);
  const sprite = scene.physics.add.sprite(10, 4, '__DEFAULT').setOrigin(0.5, 1);
  scene.add.container(100, 20, [scene.add.container(50, 10, [sprite]).setScale(1.5)]).setScale(2);
  const { body } = foes.add(walker, sprite);
  expect(body.x * 32).toBeCloseTo(230);
  run(2);
  const { tx, ty } = sprite.getWorldTransformMatrix();
  expect([tx, ty, ...bodyInTiles(sprite)]).toEqual(near(230 + 96, 192, body.x, 6, 1, 2));
});

test('a foe that is itself a scaled container stands on the floor', async () => {
  const { scene, foes, run } = await stage(FLOOR);
  const container = scene.physics.add.existing(scene.add.container(320, 64).setSize(20, 30).setScale(2));
  foes.add(walker, container);
  run(2);
  expect([container.x, container.y + 30, ...bodyInTiles(container)]).toEqual(near(13 * 32, 192, 13, 6, 1, 2));
});

test('a foe that is dodging cannot be hit', async () => {
  const { add } = await stage(FLOOR);
  const foe = add(dummy({ enter: ({ body }) => (body.dodging = true) }), 10, 6);
  expect([foe.hurtbox, foe.hurt(1), foe.health]).toEqual([null, false, 5]);
});

test("the game's own velocity, colliders and bounds still act on a foe, even after all colliders were removed", async () => {
  const { scene, world, add, run } = await stage(FLOOR);
  world.colliders.destroy();
  const [stopped, bounced] = [add(dummy(), 5, 6), add(dummy(), 20, 6)];
  scene.physics.add.collider(stopped.sprite, scene.physics.add.staticSprite(8 * 32, 5 * 32, '__DEFAULT'));
  world.setBounds(0, 0, 24 * 32, 999);
  bounced.sprite.setCollideWorldBounds(true, 1, 0, true);
  const onBounds = vi.fn();
  world.on('worldbounds', onBounds);
  for (const { sprite } of [stopped, bounced]) sprite.setVelocityX(40 * 32);
  run(0.25);
  expect([stopped.body.x, stopped.body.vx, bounced.body.vx, onBounds.mock.calls.length]).toEqual(near(7, 0, -40, 1));
});

test('in a game with no tiles, foes stand on a static group, and fall when its member is destroyed', async () => {
  const { scene, hero, spriteAt, run } = await stage('.');
  const walls = scene.physics.add.staticGroup();
  const ledge = walls.create(160, 208, '__DEFAULT');
  const foes = arcadeFoes(scene, { hero, walls: [walls, { left: 0, top: 320, width: 640, height: 32 }] });
  const { sprite } = foes.add(dummy(), spriteAt(5, 2));
  run(1);
  expect(sprite.y).toBeCloseTo(192);
  ledge.destroy();
  run(1);
  expect(sprite.y).toBeCloseTo(320);
});
