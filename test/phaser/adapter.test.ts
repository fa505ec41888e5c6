import { huntress, patroller, hero as playable } from 'foekit/bestiary';
import { floating, hitbox, looping } from 'foekit/body';
import { clip, tileAt } from 'foekit/level';
import { arcadeFoes } from 'foekit/phaser';
import { describe, expect, test } from 'vitest';
import { bolt, dummy, layerOf, room, stage } from './game.js';

const FLOOR = room(20, 6);

describe('bodies', () => {
  test.each([
    ['a centred origin', 0.5, 0.5, 1, 1],
    ['a top left origin, stretched', 0, 0, 3, 0.5],
    ['an origin outside the frame', 1.5, -1, 2, 2],
  ])("the kind's box stands on the frame's bottom edge, with %s", async (_name, originX, originY, scaleX, scaleY) => {
    const { foes, spriteAt, run } = await stage(FLOOR, { tile: [16, 24], at: [100, -50] });
    const sprite = spriteAt(8, 1).setOrigin(originX, originY).setScale(scaleX, scaleY);
    const { x } = sprite;
    const { brain, hurtbox } = foes.add(dummy(), sprite);
    run(2);
    expect(sprite.x).toEqual(x);
    expect(hurtbox.width).toBe(16);
    expect(hurtbox.height).toBe(48);
    expect(sprite.getBottomCenter().y).toBeCloseTo(-50 + 6 * 24);
    expect(sprite.getBottomCenter().x).toBeCloseTo(100 + brain.body.x * 16);
    expect(brain.body.y).toBe(6);
    expect(brain.body.onFloor).toBe(true);
    expect(sprite.body.blocked.down).toBe(true);
  });

  test('with fit off, the body keeps its own size and offset', async () => {
    const { foes, spriteAt, run } = await stage(FLOOR);
    const sprite = spriteAt(8, 2).setScale(2).setBodySize(8, 12).setOffset(4, 10);
    const foe = foes.add(dummy(), sprite, { fit: false });
    run(1);
    expect(foe.hurtbox).toEqual({ left: 8 * 32 - 24, top: 6 * 32 - 24, width: 16, height: 24 });
    expect(sprite.y).toBeCloseTo(6 * 32 + 20);
  });

  test('one that is placed a little in the floor stands on it, and one that is moved goes through walls', async () => {
    const { add, run } = await stage('...#...\n...#...\n...#...\n#######');
    const { sprite, brain } = add(dummy(), 1, 3.3);
    run(0.1);
    expect(brain.body.y).toBe(3);
    sprite.x = 6 * 32;
    run(0.1);
    expect([brain.body.x, brain.body.y]).toEqual([6, 3]);
  });

  test.each([-4, 0, 4])('one that is in rock comes out at the nearest free place, at a speed of %i', async (speed) => {
    const { add, run, layer } = await stage(`##########\n${'#...######\n'.repeat(3)}##########`);
    const { sprite, brain } = add(dummy({ update: ({ body }) => body.move(speed) }), 8, 4);
    run(1);
    expect([brain.body.x, brain.body.y]).toEqual([speed < 0 ? 1.5 : 3.5, 4]);
    expect(sprite.x).toBeCloseTo(brain.body.x * 32);
    for (const row of [1, 2, 3]) layer.putTileAt(0, Math.floor(brain.body.x), row);
    run(1);
    expect([brain.body.x, brain.body.y]).toEqual([2.5, 4]);
  });

  test('it jumps up through a one-way tile and lands on it, and a ceiling stops it', async () => {
    const { add, run } = await stage('......\n......\n......\n===###\n......\n......\n......\n######');
    const jumper = dummy({ enter: ({ body }) => body.move(0, -22) });
    const bodies = [1.5, 4.5].map((x) => add(jumper, x, 7).brain.body);
    run(2);
    expect(bodies.map(({ y }) => y)).toEqual([3, 7]);
  });

  test.each([30, 144])("it is on the floor on a static body, a lift and the world's edge, at %i Hz", async (hz) => {
    const { scene, world, add, run, spriteAt } = await stage('.'.repeat(20).concat('\n').repeat(30), { hz });
    world.setBounds(0, 0, 640, 320);
    const [onBlock, onLift, onEdge] = [3, 8, 15].map((x) => add(dummy(), x, 4));
    const lift = spriteAt(8, 9).setImmovable().setVelocityY(-20);
    lift.body.allowGravity = false;
    scene.physics.add.collider(onBlock.sprite, scene.physics.add.staticSprite(96, 200, '__DEFAULT'));
    scene.physics.add.collider(onLift.sprite, lift);
    onEdge.sprite.setCollideWorldBounds();
    const bodies = [onBlock, onLift, onEdge].map(({ brain }) => brain.body);
    run(1);
    const seen = new Set();
    world.on('worldstep', () => seen.add(bodies.map(({ onFloor }) => onFloor).join()));
    run(1);
    expect([...seen]).toEqual(['true,true,true']);

    world.once('worldstep', () => {
      for (const body of bodies) body.move(0, -20);
      seen.clear();
    });
    run(0.2);
    expect([...seen]).toEqual(['false,false,false']);
  });

  test("floating cancels the scene's gravity, also after that changes, and release gives it back", async () => {
    const { add, run, world } = await stage(FLOOR);
    const foe = add(dummy({ during: floating }), 5, 3);
    run(0.5);
    world.gravity.y *= 3;
    run(0.5);
    expect(foe.brain.body.y).toBe(3);
    expect(foe.brain.body.vy).toBe(0);
    foe.release();
    expect(foe.sprite.body).toMatchObject({ allowGravity: true, gravity: { y: 0 } });
  });

  test('a stagger stops its walk, its brain and its harm', async () => {
    const { add, run } = await stage(FLOOR);
    const foe = add(dummy({ enter: ({ body }) => body.move(2) }, { stagger: 0.5, contactDamage: 1 }), 5, 6);
    foe.hurt(1);
    run(0.4);
    expect(foe.brain.body.x).toBe(5);
    expect(foe.brain.time).toBe(0);
    expect(foe.hitboxes).toEqual([]);
    run(1.1);
    expect(foe.brain.body.x).toBeCloseTo(7);
    expect(foe.hitboxes).toHaveLength(1);
  });

  test('it dies far below the level', async () => {
    const { add, run } = await stage('#....');
    const { brain } = add(patroller, 3, 0);
    run(2);
    expect(brain.states).toEqual(['dead']);
  });

  test('tunables of the brain and the body can be set, and each foe has its own seed', async () => {
    const { add, run } = await stage(room(32, 16), { hero: [6, 16] });
    const guard = add(patroller, 3, 16, { set: { health: '7', speed: 4 } });
    expect(guard.health).toBe(7);
    expect(guard.brain.tuning.speed).toBe(4);
    const twins = [undefined, undefined, { seed: 9 }, { seed: 9 }].map((options) => add(huntress, 26, 16, options));
    run(10);
    const [a, b, c, d] = twins.map(({ brain }) => JSON.stringify(brain.save()));
    expect(a === b).toBe(false);
    expect(c === d).toBe(true);
  });
});

describe('layers', () => {
  test('several make one level, whatever their offsets', async () => {
    const { scene, hero } = await stage(FLOOR);
    const layers = [layerOf(scene, '=#=', { at: [40, 8] }), layerOf(scene, '#.#=\n.=..', { at: [-24, 8] })];
    const { level } = arcadeFoes(scene, { layers, hero });
    expect(level.width).toBe(5);
    expect(level.height).toBe(2);
    expect(level.tiles.join('')).toBe('1011202000');
  });

  test('tiles that are put, removed or destroyed with their layer are felt on the next step', async () => {
    const { add, run, layer, foes } = await stage(FLOOR);
    const { body } = add(dummy(), 5.5, 6).brain;
    layer.putTileAt(0, 17, 5);
    layer.removeTileAt(5, 6);
    run(1 / 60);
    expect(body.wallToward(1)).toBe(17);
    expect(body.onFloor).toBe(false);
    layer.destroy();
    run(1 / 60);
    expect(foes.level.tiles.some(Boolean)).toBe(false);
  });

  test('in a large level, a change near a foe is felt at once, and a far one soon', async () => {
    const { add, run, layer, foes } = await stage(room(400, 99));
    const { body } = add(dummy(), 5.5, 99).brain;
    layer.removeTileAt(5, 99);
    layer.putTileAt(0, 300, 90);
    run(1 / 60);
    expect(body.onFloor).toBe(false);
    run(4 / 60);
    expect(tileAt(foes.level, 300, 90)).toBe('solid');
  });

  test('a layer that is moved later is followed', async () => {
    const { add, run, layer } = await stage(FLOOR);
    const { sprite } = add(dummy(), 5, 6);
    layer.y += 50;
    run(1);
    expect(sprite.y).toBeCloseTo(6 * 32 + 50);
  });
});

describe('harm', () => {
  const boxer = (repeats) =>
    dummy(
      { attack: 'jab', during: hitbox('fist') },
      { hitboxes: { fist: { width: 2, height: 1, x: 1.5, y: -0.25, damage: 3, repeats } } },
    );

  test('a hitbox mirrors, and lands once unless it repeats', async () => {
    const { add, run, hits } = await stage(FLOOR, { hero: [10, 6] });
    const [once, often] = [add(boxer(false), 8, 6), add(boxer(true), 12, 6)];
    run(0.1);
    expect([once, often].map((foe) => hits.filter(({ by }) => by === foe).length)).toEqual([1, 6]);
    expect(hits[0]).toMatchObject({ attack: 'jab', damage: 3 });
    const box = { name: 'fist', attack: 'jab', top: 4.25 * 32, width: 64, height: 32 };
    expect([...once.hitboxes, ...often.hitboxes]).toEqual([8.5, 9.5].map((x) => ({ ...box, left: x * 32 })));
  });

  test('a hit that the game turns down is offered again, and only one that lands is `struck`', async () => {
    let [offers, struck] = [0, 0];
    const { add, run } = await stage(FLOOR, { hero: [10, 6], config: { onHit: () => ++offers === 3 } });
    const state = { during: hitbox('fist'), on: { struck: { do: () => struck++ } } };
    add(dummy(state, { hitboxes: { fist: { width: 6, height: 1 } } }), 8, 6);
    run(1);
    expect({ offers, struck }).toEqual({ offers: 3, struck: 1 });
  });

  test.each([30, 144])('a shot starts at the middle, and meets a hero or a wall at any speed, at %i Hz', async (hz) => {
    const spent = [];
    const config = { onSpent: (shot) => spent.push(shot.sprite.body.center.x / 32) };
    const { add, run, hits, foes } = await stage(FLOOR.replaceAll(/^\.{3}/gm, '..#'), { hz, hero: [17, 6], config });
    const fire = ({ body }) => [-200, 200].map((vx) => body.fire('bolt', { vx }));
    add(dummy({ attack: 'volley', enter: fire }, { fires: [bolt()] }), 9, 6);
    const { sprite } = foes.all[1];
    expect(sprite.getCenter()).toMatchObject({ x: 9 * 32, y: 5 * 32 });
    run(0.5);
    expect(hits.map(({ attack, by }) => [attack, by.kind])).toEqual([['volley', 'bolt']]);
    expect(spent[0]).toBe(3.25);
    expect(spent.length).toBe(2);
    expect(foes.all.length).toBe(1);
    expect(sprite.active).toBe(true);
  });

  test('a shot that is fired in mid-frame is drawn where its body is, and goes when its time is up', async () => {
    const { add, run, foes } = await stage(FLOOR, { hz: 30 });
    const at = { seconds: 0.05, do: ({ body }) => body.fire('bolt', { x: 12, y: 2, vx: 3 }) };
    add(dummy({ at }, { fires: [bolt({ lifetime: 1 })] }), 9, 6);
    run(0.5);
    const { sprite } = foes.all[1];
    expect(sprite.getCenter().x / 32).toBeCloseTo(12 + 3 * 0.45);
    expect(sprite.getCenter().y / 32).toBeCloseTo(1.75);
    run(0.6);
    expect(sprite.scene).toBeUndefined();
  });

  test('a dead or destroyed hero is left alone, and a new one is hunted', async () => {
    const { add, run, hits, hero, foes, spriteAt } = await stage(FLOOR, { hero: [10, 6] });
    const { brain } = add(patroller, 9, 6);
    hero.health = 0;
    run(1);
    hero.health = 1;
    hero.destroy();
    run(0.9);
    expect(hits).toEqual([]);
    expect(brain.states).toEqual(['grounded', 'idle']);
    foes.hero = spriteAt(10, 6);
    foes.hero.body.allowGravity = false;
    run(1);
    expect(hits).toHaveLength(1);
  });
});

describe('life cycle', () => {
  test('brains stand still while the physics, the scene or their own body does', async () => {
    const { scene, world, add, run } = await stage(FLOOR);
    const { brain, sprite } = add(dummy(), 5, 6);
    for (const [stop, start] of [
      [() => world.pause(), () => world.resume()],
      [() => scene.sys.pause(), () => scene.sys.resume()],
      [() => scene.sys.sleep(), () => scene.sys.wake()],
      [() => sprite.disableBody(), () => sprite.enableBody()],
    ]) {
      stop();
      run(1);
      start();
      run(0.5);
    }
    expect(brain.time).toBe(2);
    world.timeScale = 2;
    run(1);
    expect(brain.time).toBe(2.5);
  });

  test.each([
    ['its sprite is destroyed', ({ foe }) => foe.sprite.destroy()],
    ['it is released', ({ foe }) => foe.release()],
    ['the scene stops', ({ scene }) => scene.game.scene.stop(scene)],
    ['the scene is removed', ({ scene }) => scene.game.scene.remove(scene.sys.settings.key)],
  ])('when %s, exits run once and loops stop', async (_name, end) => {
    const { scene, add, run, loops, foes } = await stage(FLOOR);
    let exits = 0;
    const state = { during: looping('hum'), enter: ({ body }) => body.startLoop('hiss'), exit: () => exits++ };
    const foe = add(dummy(state), 5, 6);
    run(0.5);
    end({ foe, scene });
    run(0.5);
    foe.release();
    expect(exits).toBe(1);
    expect(foe.brain.time).toBe(0.5);
    expect(foes.all).toEqual([]);
    expect(foe.hurt(1)).toBe(false);
    expect(loops.join(' ')).toBe('hum,true hiss,true hum,false hiss,false');
  });

  test('nothing is fired or added once the scene has stopped', async () => {
    const { scene, add, foes, hero } = await stage(FLOOR);
    add(dummy({ exit: ({ body }) => body.fire('bolt') }, { fires: [bolt()] }), 5, 6);
    scene.game.scene.stop(scene);
    expect(foes.all).toEqual([]);
    expect(() => foes.add(patroller, hero)).toThrow('foes.add: its scene has shut down.');
  });

  test.each([
    ['hurt', ({ by }) => by.hurt(1), ['hurt']],
    ['destroyed', ({ by }) => by.sprite.destroy(), []],
  ])('a foe can be %s in the middle of its own blow', async (_name, parry, states) => {
    let isParried = false;
    const onHit = (hit) => {
      parry(hit);
      isParried = true;
      return false;
    };
    const { add, until, run } = await stage(FLOOR, { hero: [10, 6], config: { onHit } });
    const { brain } = add(patroller, 9, 6);
    until(() => isParried);
    run(0.1);
    expect(brain.states).toEqual(states);
  });
});

test('bad arguments are refused with their place and cause, and add nothing', async () => {
  const { scene, layer: layers, hero, foes, add, spriteAt } = await stage(FLOOR);
  const start = (config) => () => arcadeFoes(scene, { layers, hero, ...config });
  const beside = (grid) => start({ layers: [layers, layerOf(scene, '#', grid)] });
  const isometric = layerOf(scene, '#');
  isometric.layer.orientation = 1;
  const gone = spriteAt(0, 0);
  gone.destroy();
  const taken = add(dummy({}, { fires: [bolt()] }), 5, 6);
  for (const [act, message] of [
    [() => arcadeFoes(scene.game, {}), 'arcadeFoes: expected a Phaser scene, but got an object.'],
    [() => arcadeFoes({ sys: {} }, {}), 'this scene runs no Arcade physics'],
    [start({ onhit() {} }), 'no option "onhit". Did you mean "onHit"?'],
    [start({ onFire: 'sword' }), 'arcadeFoes › onFire: expected a function'],
    [start({ layers: null }), 'layers: expected a layer made by map.createLayer(), but got null.'],
    [start({ layers: layers.tilemap }), 'layers: expected a layer made by map.createLayer()'],
    [start({ layers: [] }), 'but got an empty list.'],
    [start({ layers: isometric }), 'is not orthogonal'],
    [beside({ tile: [16, 16] }), 'its tiles are 16×16 pixels, and those of "layer" are 32×32'],
    [beside({ at: [5, 0] }), 'by part of a tile'],
    [beside({ at: [32e6, 0] }), 'the limit is 4096 a side'],
    [start({ hero: undefined }), 'hero: expected a sprite, but it is missing.'],
    [start({ hero: Object.assign(spriteAt(0, 0), { health: 'full' }) }), 'hero › health: expected a number'],
    [() => foes.add(taken.brain, spriteAt(0, 0)), 'expected a kind made by creature() or projectile()'],
    [() => add(playable, 1, 1), 'foes.add › hero: it has controls'],
    [() => add(dummy({}, { becomes: [playable] }), 1, 1), 'foes.add › hero: it has controls'],
    [() => foes.add(patroller, scene.add.sprite(0, 0, '')), 'it has no dynamic Arcade body'],
    [() => foes.add(patroller, scene.physics.add.staticSprite(0, 0, '')), 'it has no dynamic Arcade body'],
    [() => foes.add(patroller, gone), 'it has been destroyed'],
    [() => foes.add(patroller, spriteAt(0, 0).setScale(-1, 1)), 'Mirror it with setFlipX()'],
    [() => foes.add(patroller, hero), 'it is the hero'],
    [() => foes.add(patroller, taken.sprite), 'it is already a dummy'],
    [() => add(patroller, 1, 1, { set: { sped: 1 } }), 'no tunable "sped". Did you mean "speed"?'],
    [() => taken.hurt(Number.NaN), 'dummy › hurt › damage: expected a number of 0 or more, but got NaN.'],
    [() => taken.brain.body.fire('blot'), 'Did you mean "bolt"?'],
    [() => taken.brain.body.fire('bolt', { vx: Number.NaN }), 'fire › vx: expected a number'],
    [() => taken.brain.body.openHitbox('fist'), 'no hitbox "fist"'],
  ])
    expect(act).toThrow(message);
  expect(() => add(dummy({ enter: ({ body }) => body.nearest.of.nothing }), 1, 1)).toThrow('dummy › only: enter threw');
  expect(foes.all.map(({ kind }) => kind)).toEqual(['dummy']);
});

describe.each([
  ['a hitbox', { during: hitbox('blade') }, { hitboxes: { blade: { width: 0.5, height: 1 } } }],
  ['a body', {}, { contactDamage: 1 }],
])('%s that moves far in a step', (_name, state, config) => {
  test.each([
    [-240, 0],
    [0, 240],
    [-120, 120],
  ])('hits the hero once from any start, at %i against a hero at %i', async (speed, heroSpeed) => {
    for (let x = 30; x < 34; x += 0.5) {
      const { add, run, hero, hits } = await stage(room(60, 6), { hero: [20, 6] });
      add(dummy({ ...state, enter: ({ body }) => body.move(speed) }, config), x, 6);
      hero.setVelocityX(heroSpeed * 32);
      run(0.1);
      expect(hits, `from ${x}`).toHaveLength(1);
    }
  });

  test('hits nothing on the way when either sprite is put somewhere else', async () => {
    const { add, run, hero, hits } = await stage(room(60, 6), { hero: [20, 6] });
    const { sprite } = add(dummy(state, config), 30, 6);
    run(0.1);
    sprite.x = 10 * 32;
    run(0.1);
    hero.x = 2 * 32;
    run(0.1);
    expect(hits).toEqual([]);
  });
});

test.each([
  ['is swept along a move that it was open for', 0, 0, false, 1],
  ['is not swept along the move before it opened', null, 0, false, 0],
  ['is not swept along the move before a turn', 0, 9, true, 0],
])("a clip's hitbox %s", async (_name, firstFrame, x, turns, count) => {
  // The foe dashes from 22 to 18 in its second step, past the hero or away from where its hitbox could reach him.
  const box = { x, y: -1, width: 0.5, height: 1 };
  const clips = { only: clip({ frames: [0.025, 1], hitboxes: { blade: [firstFrame === null ? null : box, box] } }) };
  let steps = 0;
  const update = ({ body }) => {
    body.move(++steps === 1 ? -240 : 0);
    if (turns && steps === 2) body.facing = 1;
  };
  const { add, run, hits } = await stage(room(60, 6), { hero: [20 + x, 6] });
  add(dummy({ update }, { clips, facing: -1, hitboxes: { blade: { damage: 1 } } }), 22, 6);
  run(0.1);
  expect(hits).toHaveLength(count);
});

test('fire returns the body that it made, which knows its summoner until that is released', async () => {
  const witch = dummy({}, { name: 'witch', fires: [dummy()] });
  const { add, foes } = await stage(FLOOR);
  const foe = add(witch, 5, 6);
  const made = foe.brain.body.fire('dummy');
  expect(made).toBe(foes.all[1].brain.body);
  expect(made.summoner).toMatchObject({ id: foe.id, x: 5, health: 5 });

  const later = await stage(FLOOR, { config: { onFire: () => null } });
  later.foes.restore(foes.save(), [witch], () => later.spriteAt(0, 0));
  const [restored, summon] = later.foes.all.map(({ brain }) => brain.body);
  expect(summon.summoner).toBe(restored);
  expect(restored.fire('dummy')).toBeUndefined();

  foe.release();
  expect(made.summoner).toBeUndefined();
});

test('fire, shotsOut and tokensOut look at no foe that has nothing to do with them', async () => {
  const { add, foes } = await stage(FLOOR);
  const [witch, holder, bystander] = [5, 7, 9].map((x) => add(dummy({}, { fires: [bolt()] }), x, 6));
  const read = [];
  for (const key of ['sprite', 'spec', 'shooter']) {
    const value = bystander[key];
    Object.defineProperty(bystander, key, { get: () => read.push(key) && value });
  }
  const { body } = witch.brain;
  holder.brain.body.takeToken('turn');
  body.fire('bolt');
  expect([body.shotsOut('bolt'), body.tokensOut('turn')]).toEqual([1, 1]);
  for (const foe of [holder, foes.all[3]]) foe.release();
  expect([body.shotsOut('bolt'), body.tokensOut('turn'), foes.all.length]).toEqual([0, 0, 2]);
  expect(read).toEqual([]);
});

test('a function for the walls is asked on each step', async () => {
  const listed = [];
  const { spriteAt, add, run } = await stage(room(20, 6), { config: { walls: () => listed } });
  const { body } = add(dummy({ update: ({ body }) => body.move(10) }), 5, 6);
  listed.push(spriteAt(8.5, 6));
  listed[0].body.allowGravity = false;
  run(1);
  expect(body.x).toBeCloseTo(7.5);
  listed.pop();
  run(0.5);
  expect(body.x).toBeGreaterThan(12);
});
