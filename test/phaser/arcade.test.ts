// What a game can do to a foe through Arcade's own API.
import { describe, expect, test, vi } from 'vitest';
import { bolt, dummy, Phaser, room, stage } from './game.js';

const ROOM = room(40, 10);
const WALLED = `${'.........#..\n'.repeat(10)}############`;
const walker = (speed, config) => dummy({ update: ({ body }) => body.move(speed) }, config);
const coaster = (speed) => dummy({ enter: ({ body }) => body.move(speed) });
const boxAt = (scene, x, y, width, height, isStatic) =>
  scene.physics.add.existing(scene.add.rectangle(x, y, width, height), isStatic);

describe.each([30, 144])('at %i Hz', (hz) => {
  test.each([
    ['a limit along x', (sprite) => sprite.setMaxVelocity(32, 1000), 1],
    ['a limit on its speed', (sprite) => sprite.body.setMaxSpeed(32), 1],
    [
      'a velocity that is set after each step',
      (sprite, world) => world.on('worldstep', () => sprite.setVelocityX(0)),
      0,
    ],
  ])('%s holds back a brain that asks for more', async (_, hold, speed) => {
    const { add, run, world } = await stage(ROOM, { hz });
    const { sprite, body } = add(walker(6, { gravity: 0 }), 5, 5);
    hold(sprite, world);
    run(0.5);
    const { x } = body;
    run(1);
    expect(body.x - x).toBeCloseTo(speed, 1);
  });

  test('a collider with a layer calls back and bounces, and changes nothing else', async () => {
    const { add, run, scene, layer } = await stage(WALLED, { hz });
    const [bouncing, plain, free] = [add(coaster(4), 4.5, 10), add(walker(4), 2, 5), add(walker(4), 2, 5)];
    const met = vi.fn();
    scene.physics.add.collider([bouncing.sprite.setBounce(1, 0), plain.sprite], layer, met);
    run(2);
    expect(bouncing.body.x).toBeCloseTo(4.5, 0);
    expect([bouncing.body.vx, bouncing.body.y]).toEqual([-4, 10]);
    expect(met.mock.calls.some(([sprite, tile]) => sprite === plain.sprite && tile.x === 9 && tile.y < 10)).toBe(true);
    for (const { sprite } of [plain, free])
      expect([sprite.x, sprite.y]).toEqual([expect.closeTo(272, 6), expect.closeTo(320, 6)]);
  });

  test('a foe stands on a lift that is going down', async () => {
    const { add, run, scene } = await stage(ROOM, { hz });
    const lift = boxAt(scene, 160, 170, 200, 20);
    lift.body.setAllowGravity(false).setImmovable(true).setVelocityY(40);
    const { sprite, body } = add(dummy(), 5, 5);
    scene.physics.add.collider(sprite, lift);
    run(0.5);
    for (let i = 0; i < 10; i++) {
      run(1 / 30);
      expect(body.onFloor).toBe(true);
    }
  });
});

test('a collider with a layer hears of the tile that a projectile breaks on', async () => {
  const { add, run, scene, layer, foes } = await stage(WALLED);
  add(dummy({ enter: ({ body }) => body.fire('bolt', { y: 8.75, vx: 20 }) }, { fires: [bolt()] }), 4, 10);
  const tiles = [];
  scene.physics.add.collider(foes.all[1].sprite, layer, (_, { x, y }) => tiles.push([x, y]));
  run(1);
  expect([tiles, foes.all.length]).toEqual([[[9, 8]], 1]);
});

test('a foe that is pushed against a wall stays out of it', async () => {
  const { add, run, scene } = await stage(WALLED);
  const { sprite } = add(dummy(), 7, 10);
  const ram = boxAt(scene, 150, 300, 32, 32);
  ram.body.setAllowGravity(false).setImmovable(true).setVelocityX(100);
  scene.physics.add.collider(ram, sprite);
  let farthest = 0;
  scene.events.on('postupdate', () => (farthest = Math.max(farthest, sprite.x)));
  run(2);
  expect(farthest).toBeCloseTo(272);
});

test("a foe that a collider's callback puts somewhere else hits nothing on the way", async () => {
  const { add, run, scene, hits } = await stage(ROOM, { hero: [20, 10] });
  const { sprite } = add(walker(3, { contactDamage: 1 }), 5, 10);
  scene.physics.add.overlap(sprite, boxAt(scene, 200, 300, 8, 8, true), () => sprite.body.reset(1000, 320));
  run(1);
  expect([sprite.x > 1000, hits]).toEqual([true, []]);
});

describe.each([true, false])('with fit %s, a sprite that the game has just changed', (fit) => {
  test('has its boxes at its new place, and is knocked back from there', async () => {
    const { add, run } = await stage(ROOM, { hero: [10, 10] });
    const foe = add(dummy({}, { knockback: 10 }), 5, 10, { fit });
    run(0.1);
    foe.sprite.setPosition(600, 320);
    expect([foe.box.left, foe.hurtbox.left, foe.sprite.x]).toEqual([584, 584, 600]);
    foe.sprite.setPosition(700, 320);
    foe.hurt(1);
    run(1);
    expect(foe.sprite.x).toBeCloseTo(700 + (32 * 10 ** 2) / 120);
  });

  test('can be struck as soon as it is switched on', async () => {
    const { add, run, foes } = await stage(ROOM);
    const { sprite } = add(dummy(), 5, 10, { fit });
    sprite.disableBody();
    run(0.1);
    sprite.enableBody(true, 600, 320);
    expect(foes.strike({ left: 590, top: 300, width: 20, height: 10 }, { damage: 1 })).toHaveLength(1);
  });
});

test('between steps, whoever sets the velocity last decides it', async () => {
  const { add, run } = await stage(ROOM);
  const fleeing = dummy({ on: { hit: { do: ({ body }) => body.move(5) } } });
  const [first, second] = [add(fleeing, 5, 10), add(fleeing, 5, 10)];
  first.hurt(1);
  first.sprite.setVelocityX(0);
  second.sprite.setVelocityX(-100);
  second.hurt(1);
  run(1);
  expect([first.body.x, second.body.x]).toEqual([5, expect.closeTo(10)]);
});

test.each([
  ['a size', (body) => body.setSize(10, 12), { width: 10, height: 12 }],
  ['a circle', (body) => body.setCircle(10), { width: 20, height: 20 }],
])('a body keeps %s that the game gives it later, until its sprite is added again', async (_, resize, size) => {
  const { add, run, foes } = await stage(ROOM);
  const foe = add(dummy(), 5, 10);
  resize(foe.sprite.body);
  run(1);
  expect(foe.hurtbox).toMatchObject({ ...size, top: 320 - size.height });
  foe.release();
  const next = foes.add(dummy(), foe.sprite);
  run(0.1);
  expect(next.hurtbox).toMatchObject({ width: 32, height: 64 });
});

test('foes keep the time of a game that steps Arcade itself', async () => {
  const { add, scene, world } = await stage(ROOM);
  const { body } = add(walker(3), 5, 10);
  scene.physics.disableUpdate();
  for (let i = 0; i < 120; i++) {
    world.step(1 / 120);
    world.postUpdate();
  }
  expect(body.x).toBeCloseTo(8, 1);
});

test('a game can rename and switch off all its colliders, and new ones still stop a foe', async () => {
  const { add, run, scene, world } = await stage(ROOM);
  for (const collider of world.colliders.getActive()) collider.setName('old').active = false;
  const { sprite } = add(walker(-3), 9, 10);
  scene.physics.add.collider(sprite, boxAt(scene, 144, 280, 32, 128, true));
  run(2);
  expect([sprite.x, sprite.body.facing]).toEqual([expect.closeTo(176), Phaser.Physics.Arcade.FACING_LEFT]);
});

test("a foe's health can be set", async () => {
  const foe = (await stage(ROOM)).add(dummy(), 5, 10);
  foe.health = 2;
  expect([foe.health, foe.body.health]).toEqual([2, 2]);
});
