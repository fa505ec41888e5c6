import { brainsFor } from 'foekit';
import { patroller } from 'foekit/bestiary';
import { floating } from 'foekit/body';
import { arcadeFoes } from 'foekit/phaser';
import { creature } from 'foekit/world';
import { describe, expect, test, vi } from 'vitest';
import { bolt, dummy, layerOf, room, stage } from './game.js';

const FLOOR = room(20, 6);
const gunner = (config) => dummy({}, { fires: [bolt(config)] });
const fail = () => {
  throw new Error('oops');
};

describe('pools', () => {
  async function pooled() {
    const config = {
      onFire: () => pool.get()?.enableBody(false, 0, 0, true, true) ?? null,
      onSpent: ({ sprite }) => sprite.disableBody(true, true),
    };
    const game = await stage(FLOOR, { hero: [15, 6], config });
    const pool = game.scene.physics.add.group({ maxSize: 1, defaultKey: '__DEFAULT' });
    const { body } = game.add(gunner(), 5, 6).brain;
    return { ...game, pool, body, fire: () => body.fire('bolt', { vx: 20 }) };
  }

  test('an empty one fires nothing, and a spent shot flies again', async () => {
    const { fire, run, hits, pool } = await pooled();
    for (let round = 0; round < 3; round++) {
      fire();
      fire();
      run(1);
    }
    expect(hits.length).toBe(3);
    expect(pool.getLength()).toBe(1);
  });

  test('a shot that the game put back itself is fired afresh', async () => {
    const { fire, run, hits, foes, body } = await pooled();
    fire();
    run(0.2);
    foes.all[1].sprite.disableBody(true, true);
    fire();
    expect(foes.all.length).toBe(2);
    expect(body.shotsOut('bolt')).toBe(1);
    run(1);
    expect(hits).toHaveLength(1);
  });

  test("a released creature's sprite takes another kind", async () => {
    const { add, run, foes } = await stage(FLOOR);
    const old = add(dummy({ during: floating }), 5, 3);
    old.release();
    old.sprite.disableBody(true, true);
    run(0.5);
    const { brain } = foes.add(patroller, old.sprite.enableBody(true, 12 * 32, 64, true, true));
    run(1);
    expect(brain.body).toMatchObject({ x: 12, y: 6, width: 0.8, height: 1.5 });
  });
});

describe('in a callback', () => {
  test('a foe that is released in the middle of a hook leaves its sprite, the hero and its loops alone', async () => {
    const config = { onEffect: (_name, foe) => foe.release() };
    const { add, run, loops, hits } = await stage(FLOOR, { hero: [5, 3], config });
    const update = ({ body }) => {
      body.effect('puff');
      body.move(9, -9);
      body.gravityScale = 2;
      body.startLoop('hum');
      body.strike('fist');
    };
    const stats = { gravity: 3, hitboxes: { fist: { width: 2, height: 2 } } };
    const { sprite } = add(dummy({ update }, stats), 5, 3);
    run(1 / 60);
    expect(sprite.body).toMatchObject({ allowGravity: true, gravity: { y: 0 }, velocity: { x: 0 } });
    expect({ loops, hits }).toEqual({ loops: [], hits: [] });
  });

  test('a foe whose body is switched off thinks no further', async () => {
    const onHit = ({ by }) => Boolean(by.sprite.disableBody());
    const { add, run } = await stage(FLOOR, { hero: [5, 6], config: { onHit } });
    const { sprite } = add(dummy({ update: ({ body }) => body.move(3) }, { contactDamage: 1 }), 5, 6);
    run(0.1);
    expect(sprite.body.velocity.x).toBe(0);
  });

  test('the hero and the other foes can be destroyed', async () => {
    let hits = 0;
    const onHit = () => {
      for (const sprite of [hero, ...foes.all.map((foe) => foe.sprite)]) sprite.destroy();
      return ++hits > 0;
    };
    const { add, run, hero, foes } = await stage(FLOOR, { hz: 30, hero: [5, 6], config: { onHit } });
    for (const x of [5, 5.1]) add(dummy({}, { contactDamage: 1 }), x, 6);
    run(0.5);
    expect(hits).toBe(1);
    expect(foes.all).toEqual([]);
  });
});

describe('errors', () => {
  test.each([
    ['a hook', dummy({ update: fail })],
    ['a callback', dummy({}, { contactDamage: 1 })],
  ])('%s that throws is reported once the other foes have had their step', async (_name, kind) => {
    const { add, run } = await stage(FLOOR, { hero: [5, 6], config: { onHit: fail } });
    add(kind, 5, 6);
    const { brain } = add(dummy(), 9, 6);
    for (let step = 0; step < 30; step++) expect(() => run(1 / 60)).toThrow('oops');
    expect(brain.time).toBe(0.5);
    expect(brain.body.y).toBe(6);
  });

  test('a shot whose exit throws is still disposed of', async () => {
    const { add, run, foes } = await stage(FLOOR);
    const { machine } = brainsFor()({ name: 'bolt' });
    const brain = machine({ initial: 'only', states: { only: { exit: fail } } });
    add(gunner({ brain, lifetime: 0.1 }), 5, 6).brain.body.fire('bolt');
    const { sprite } = foes.all[1];
    expect(() => run(1)).toThrow('oops');
    expect(sprite.scene).toBeUndefined();
  });

  test('an onLoop that throws does not keep other loops playing, or the sprite weightless', async () => {
    const stopped = [];
    const onLoop = (name, _foe, playing) => playing || (stopped.push(name) && fail());
    const { add } = await stage(FLOOR, { config: { onLoop } });
    const foe = add(
      dummy({ enter: ({ body }) => ['a', 'b'].map((name) => body.startLoop(name)) }, { gravity: 0 }),
      5,
      6,
    );
    expect(() => foe.release()).toThrow('oops');
    expect(stopped).toEqual(['a', 'b']);
    expect(foe.sprite.body.allowGravity).toBe(true);
  });
});

describe('tuning a brain', () => {
  const { machine, tuned } = brainsFor()({ name: 'ogre', tuning: { health: 9, size: 2, might: 1 } });
  const ogre = creature({
    brain: machine({ initial: 'only', states: { only: {} } }),
    ...{ health: tuned.health, width: 1, height: tuned.size, contactDamage: tuned.might },
  });

  test.each([30, 144])('changes the stats that its kind shares with it, at %i Hz', async (hz) => {
    const { add, run, hits } = await stage(FLOOR, { hz, hero: [5, 3] });
    const foe = add(ogre, 5, 6, { set: { width: 3 } });
    foe.brain.body.move(1);
    run(0.5);
    foe.brain.tune({ health: 4, size: 4, might: 7 });
    run(0.5);
    expect(foe.health).toBe(4);
    expect(foe.maxHealth).toBe(4);
    expect(hits[0]?.damage).toBe(7);
    expect(foe.brain.body).toMatchObject({ x: expect.closeTo(6), y: 6, width: 3, height: 4 });
    expect([foe.sprite.x, foe.sprite.y]).toEqual([expect.closeTo(6 * 32), expect.closeTo(6 * 32)]);
  });

  test('leaves an unfitted body its size, and refuses what a body cannot take', async () => {
    const { add, run } = await stage(FLOOR);
    const foe = add(ogre, 5, 6, { fit: false });
    foe.brain.tune({ size: 4 });
    run(0.1);
    expect(() => foe.brain.tune({ health: 0 })).toThrow('ogre › health');
    run(0.1);
    expect(foe.brain.body).toMatchObject({ height: 1, y: 6, health: 9 });
    expect(foe.brain.tuning.health).toBe(9);
  });

  test('takes effect at once, and keeps full health full but heals no wound, as in a world', async () => {
    const { add } = await stage(FLOOR);
    const [whole, wounded] = [add(ogre, 5, 6), add(ogre, 9, 6)];
    wounded.hurt(2);
    for (const foe of [whole, wounded]) foe.brain.tune({ health: 50, size: 3 });
    expect([whole.health, whole.maxHealth, whole.brain.body.height]).toEqual([50, 50, 3]);
    expect([wounded.health, wounded.maxHealth]).toEqual([7, 50]);
  });
});

describe('the scene', () => {
  test.each([
    ['30 steps a second', (world) => world.setFPS(30), 4],
    ['240 steps a second', (world) => world.setFPS(240), 4],
    ['no fixed step', (world) => Object.assign(world, { fixedStep: false }), 4],
    ['four times the speed', (world) => Object.assign(world, { timeScale: 0.25 }), 1],
  ])('with %s, the patroller walks as far', async (_name, prepare, seconds) => {
    const { add, run, world } = await stage(FLOOR);
    prepare(world);
    const { brain } = add(patroller, 5, 6);
    run(seconds);
    expect(brain.time).toBeCloseTo(4);
    // It idles for 2 s. As in a world, it already moves in the step in which that time is up.
    expect(brain.body.x).toBeCloseTo(5 + 1.5 * (2 + 1 / (world.fixedStep ? world.fps : 60)), 6);
    expect(brain.body.y).toBe(6);
  });

  test('a restart from a callback ends the old foes, and new ones run at the same pace', async () => {
    const onHit = () => Boolean(scene.scene.restart());
    const { scene, add, run, foes } = await stage(FLOOR, { hero: [5, 6], config: { onHit } });
    const old = add(dummy({}, { contactDamage: 1 }), 5, 6);
    run(2 / 60);
    const spriteAt = (x) => scene.physics.add.sprite(x, 0, '__DEFAULT');
    const { brain } = arcadeFoes(scene, { layers: layerOf(scene, FLOOR), hero: spriteAt(0) }).add(
      dummy(),
      spriteAt(99),
    );
    run(1);
    expect(foes.all).toEqual([]);
    expect(old.brain.time).toEqual(1 / 60);
    expect(brain.time).toBe(1);
  });
});

describe('die', () => {
  const shard = bolt({ name: 'shard', walls: 'pass', damage: 0 });
  const shoot = async (shot, config, options) => {
    const game = await stage(FLOOR, options);
    const die = vi.fn(({ body }) => body.fire('shard'));
    const fires = [bolt({ die, fires: [shard], ...config })];
    game.add(dummy({ enter: ({ body }) => body.fire('bolt', shot) }, { fires }), 3, 6);
    return { ...game, die, kinds: () => game.foes.all.map(({ kind }) => kind) };
  };

  test.each([
    ['at a floor', { vy: 20 }, {}],
    ['of old age', {}, { lifetime: 0.2 }],
    ['on the hero', { vx: 20 }, {}, { hero: [6, 6] }],
  ])('runs once for a projectile whose flight ends %s, and can fire', async (_, ...args) => {
    const { run, die, kinds } = await shoot(...args);
    run(1);
    expect(die.mock.calls.length).toBe(1);
    expect(kinds()).toEqual(['dummy', 'shard']);
  });

  test('does not run for one that leaves the level', async () => {
    const { run, die, kinds } = await shoot({ vy: -40 });
    run(1);
    expect(die.mock.calls.length).toBe(0);
    expect(kinds()).toEqual(['dummy']);
  });

  test('gets the hit that killed a creature, whose phase went up on the way', async () => {
    const die = vi.fn();
    const foe = (await stage(FLOOR)).add(dummy({}, { die, phases: [0.5] }), 3, 6);
    const phases = [2, 1, 2].map((damage) => foe.hurt(damage, 'kick') && foe.brain.body.phase);
    expect(phases).toEqual([1, 2, 2]);
    expect(die.mock.calls.map(([, hit]) => hit)).toMatchObject([{ attack: 'kick', damage: 2 }]);
  });
});
