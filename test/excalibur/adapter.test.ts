import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { biter, gunner, hummer, ROOM, statue, walker } from '../support/walker.js';
import { ex, stage, tileMapOf } from './stage.mjs';

const { excaliburFoes } = await import('foekit/excalibur');

async function room(config = {}, level = ROOM) {
  const made = await stage(level, { heroes: [[2, 6]], config });
  onTestFinished(made.close);
  const actor = (options, parent?) => {
    const added = new ex.Actor({ color: ex.Color.Red, ...options });
    if (parent) parent.addChild(added);
    else made.scene.add(added);
    return added;
  };
  const fixed = (left, top, width, height) =>
    actor({ x: left, y: top, width, height, anchor: ex.vec(0, 0), collisionType: ex.CollisionType.Fixed });
  return { ...made, actor, fixed, add: (kind, x, y) => made.foes.add(kind, made.spriteAt(x, y)) };
}

const square = (width = 32) => new ex.Rectangle({ width, height: 32 });
const animation = (strategy) =>
  new ex.Animation({ frames: [100, 200, 100].map((duration) => ({ graphic: square(), duration })), strategy });

describe('stepping', () => {
  test('a foe follows the time scale and a pause, and Excalibur adds no motion of its own', async () => {
    const { add, run, game, pause, resume } = await room();
    const { sprite, body } = add(walker, 4, 6);
    run(1);
    expect([sprite.pos.x, sprite.pos.y]).toEqual([expect.closeTo(7 * 32), 6 * 32]);
    game.timescale = 0.5;
    run(1);
    expect(body.x).toBeCloseTo(8.5);
    pause();
    run(1);
    expect(body.x).toBeCloseTo(8.5);
    resume();
    game.timescale = 1;
    run(1);
    expect(body.x).toBeCloseTo(11.5);
  });

  test('a scene that is left keeps its foes, and its loops are silent until it comes back', async () => {
    const loops: boolean[] = [];
    const { add, run, game } = await room({ onLoop: (_name, _foe, playing) => loops.push(playing) });
    const { body } = add(walker, 4, 6);
    add(hummer, 15, 6);
    game.addScene('menu', new ex.Scene());
    await game.goToScene('menu');
    run(1);
    expect([body.x, loops]).toEqual([4, [true, false]]);
    await game.goToScene('root');
    run(1);
    expect([body.x, loops]).toEqual([expect.closeTo(7), [true, false, true]]);
  });

  test('a second call for a scene stops the first, and stop leaves nothing in the scene', async () => {
    const { add, run, foes, scene, heroes } = await room();
    const { sprite } = add(walker, 4, 6);
    const before = [...scene.entities];
    run(1);
    const next = excaliburFoes(scene, { hero: heroes[0] });
    run(1);
    expect(foes.all).toEqual([]);
    expect(sprite.pos.x).toBeCloseTo(7 * 32);
    expect(sprite.body.collisionType).toBe(ex.CollisionType.Active);
    next.stop();
    run(0.1);
    expect(scene.entities).toEqual(before);
  });

  test('a killed actor is released at once, and can be used again from a pool', async () => {
    const { add, run, foes, scene } = await room();
    const { sprite } = add(walker, 4, 6);
    run(0.5);
    sprite.kill();
    expect(foes.all).toEqual([]);
    expect(() => foes.add(walker, sprite)).toThrow('it has been killed');
    run(0.1);
    scene.add(sprite);
    sprite.pos = ex.vec(10 * 32, 6 * 32);
    const { body } = foes.add(walker, sprite);
    run(1);
    expect(body.x).toBeCloseTo(13);
  });
});

describe('actors', () => {
  test.each([
    [0, 0],
    [0.5, 0.5],
    [1, 0.25],
  ])('with the anchor %d, %d, a foe stays on its body in a scaled parent and through a scale tween', async (x, y) => {
    const { actor, foes, run, boxOf } = await room();
    const parent = actor({ x: 40, y: -20, scale: ex.vec(2, 2) });
    const sprite = actor({ x: 60, y: 70, width: 20, height: 24, anchor: ex.vec(x, y) }, parent);
    const foe = foes.add(walker, sprite);
    const start = foe.body.x;
    for (let frame = 0; frame < 60; frame++) {
      sprite.scale = ex.vec(frame < 30 ? 1 : -1, 1).scale(Math.abs(frame - 10) / 25);
      run(1 / 60);
    }
    expect(foe.body.x).toBeCloseTo(start + 3);
    const drawn = boxOf(sprite);
    expect([drawn.left + drawn.width / 2, drawn.top + drawn.height]).toEqual([
      expect.closeTo(foe.body.x * 32),
      expect.closeTo(192),
    ]);
    sprite.collider.update();
    const { left, top, width, height } = sprite.collider.bounds;
    expect([left, top, width, height]).toEqual([foe.box.left, 160, 32, 32].map((each) => expect.closeTo(each)));
  });

  test("a bare actor joins the scene, and the game's collision events see it once", async () => {
    const { actor, foes, run } = await room();
    const sword = actor({ x: 7 * 32, y: 5.5 * 32, width: 8, height: 8 });
    const touched: unknown[] = [];
    sword.on('collisionstart', ({ other }) => touched.push(other.owner));
    const { sprite } = foes.add(walker, new ex.Actor({ x: 4 * 32, y: 6 * 32 }));
    run(0.7);
    expect(touched).toEqual([]);
    run(1);
    expect(touched).toEqual([sprite]);
  });

  test("the hero's health is his health or hp, and a killed hero is dead", async () => {
    const onHit = ({ hero, damage }) => Object.assign(hero, { hp: hero.hp - damage });
    const { add, run, heroes, foes } = await room({ onHit });
    Object.assign(heroes[0], { health: undefined, hp: 7 });
    add(biter, 3, 6);
    run(0.1);
    expect(foes.world.hero.health).toBe(5);
    heroes[0].kill();
    run(0.1);
    expect(foes.world.hero.health).toBe(0);
  });
});

describe('walls', () => {
  test('one-way tiles hold a foe from above only, and a changed tile is followed', async () => {
    const { add, run, map } = await room({}, '......\n.=....\n......\n....=.\n######');
    const [above, through] = [add(statue, 1.5, 0.5), add(walker, 2.5, 4)];
    run(0.8);
    expect([above.body.y, through.body.x]).toEqual([1, expect.closeTo(4.9)]);
    Object.assign(map.getTile(1, 1), { isSolid: false, solid: false });
    run(1);
    expect(above.body.y).toBe(4);
  });

  test('a fixed actor is a wall until it is killed, and a fixed foe is not its own wall', async () => {
    const { foes, spriteAt, run, fixed } = await room();
    const door = fixed(8 * 32, 0, 32, 192);
    const sprite = spriteAt(4, 6);
    sprite.body.collisionType = ex.CollisionType.Fixed;
    const { body } = foes.add(walker, sprite);
    run(2);
    expect(body.x).toBe(7.5);
    door.kill();
    run(1);
    expect(body.x).toBeCloseTo(10.5);
  });

  test("further tile maps, tiles' own colliders and tagged platforms all count", async () => {
    const { add, run, fixed, scene, map } = await room();
    scene.add(tileMapOf('....\n...#', 32, ex.vec(0, 64)));
    Object.assign(map.getTile(7, 4), { isSolid: true, solid: true }).addCollider(
      new ex.PolygonCollider({ points: [ex.vec(0, -32), ex.vec(32, -32), ex.vec(32, 0), ex.vec(0, 0)] }),
    );
    fixed(10 * 32, 64, 64, 8).addTag('oneWay');
    const bodies = [3.5, 7.5, 11].map((x) => add(statue, x, 1).body);
    run(1);
    expect(bodies.map(({ y }) => y)).toEqual([3, 3, 2]);
  });

  test('a scaled and turned collider with an offset is a wall where Excalibur has it', async () => {
    const { add, run, actor } = await room();
    const collider = new ex.PolygonCollider({
      points: [ex.vec(0, 0), ex.vec(16, 0), ex.vec(16, 64), ex.vec(0, 64)],
      offset: ex.vec(32, 32),
    });
    actor({
      x: 320,
      y: 96,
      collider,
      scale: ex.vec(-2, 2),
      rotation: Math.PI / 2,
      collisionType: ex.CollisionType.Fixed,
    });
    const foe = add(statue, 9, 1);
    run(1);
    expect(collider.bounds.top).toBeCloseTo(96);
    expect(foe.body.y).toBeCloseTo(3);
  });

  test('the option takes tags and rectangles in place of the whole scene', async () => {
    const { add, run, fixed } = await room({ walls: ['fence', { left: 0, top: 128, width: 640, height: 32 }] });
    fixed(6 * 32, 0, 32, 192);
    fixed(9 * 32, 0, 32, 192).addTag('fence');
    const foe = add(walker, 4, 4);
    run(3);
    expect(foe.box).toEqual({ left: 256, top: 96, width: 32, height: 32 });
  });
});

describe('a scene that changes', () => {
  test('a fixed actor that was a wall stays in place as it becomes a foe, and its fixed child is no wall', async () => {
    const { foes, spriteAt, actor, run } = await room();
    const sprites = [8, 12].map((x) => spriteAt(x, 6));
    for (const sprite of sprites) {
      sprite.body.collisionType = ex.CollisionType.Fixed;
      actor({ x: 18, y: -16, width: 8, height: 32, collisionType: ex.CollisionType.Fixed }, sprite);
    }
    run(0.1);
    const bodies = sprites.map((sprite) => foes.add(walker, sprite).body);
    expect(bodies.map(({ x }) => x)).toEqual([8, 12]);
    run(1);
    expect(bodies.map(({ x }) => x)).toEqual([expect.closeTo(11), expect.closeTo(15)]);
  });

  test('a foe can be added where a wall was a moment ago', async () => {
    const { add, run, fixed } = await room();
    const crate = fixed(250, 150, 50, 42);
    run(0.1);
    crate.kill();
    expect(add(statue, 8.5, 6).body).toMatchObject({ x: 8.5, y: 6 });
  });

  test('a foe outside the tile map is refused, and a new map takes the place of one that is removed', async () => {
    const { add, run, map, scene } = await room();
    expect(() => add(statue, 30, 6)).toThrow(/foes\.add › statue.*outside the tile map.*`bounds`/);
    run(0.1);
    map.kill();
    scene.add(tileMapOf(`${'.'.repeat(40)} ${'#'.repeat(40)}`, 32));
    const { body } = add(statue, 30, 0.5);
    run(1);
    expect([body.x, body.y]).toEqual([30, 1]);
  });

  test.each([0, 0.5])('an actor that is released after %d s collides with its own collider again', async (seconds) => {
    const { foes, actor, run } = await room();
    const sprite = actor({ x: 300, y: 100, radius: 5, collisionType: ex.CollisionType.Active });
    const [own, foe] = [sprite.collider.get(), foes.add(statue, sprite)];
    run(seconds);
    foe.release();
    run(1.5);
    expect(sprite.collider.get()).toBe(own);
    expect(sprite.pos.y).toBeCloseTo(192 - 5, -0.5);
    expect(foes.add(statue, sprite, { fit: false }).box.width).toBeCloseTo(10);
  });
});

describe('drawing', () => {
  test.each([
    ['loop', [0, 1, 1, 2, 0, 1]],
    ['pingpong', [0, 1, 1, 2, 1, 1]],
    ['freeze', [0, 1, 1, 2, 2, 2]],
  ])('a shared %s animation is shown on each foe’s own time', async (strategy, expected) => {
    const { foes, spriteAt, run } = await room({ animations: { statue: { default: 'idle' } } });
    const shared = animation(strategy);
    const add = () => {
      const sprite = spriteAt(8, 6);
      sprite.graphics.add('idle', shared);
      return foes.add(statue, sprite).sprite.graphics;
    };
    add();
    run(0.25);
    const second = add();
    run(0.05);
    const frames = expected.map(() => {
      const { currentFrameIndex } = second.current;
      run(0.1);
      return currentFrameIndex;
    });
    expect(frames).toEqual(expected);
    expect([second.flipHorizontal, shared.isPlaying]).toEqual([true, true]);
  });

  test('a foe shows the animation that a name stands for now', async () => {
    const { foes, spriteAt, run } = await room({ animations: { statue: { default: 'idle' } } });
    const { graphics } = spriteAt(8, 6);
    graphics.add('idle', animation('loop'));
    foes.add(statue, graphics.owner);
    run(0.1);
    graphics.add('idle', new ex.Animation({ frames: [{ graphic: square(50) }] }));
    run(0.1);
    expect(graphics.current.width).toBe(50);
  });

  test('a missing animation is refused when the foe is added, or as soon as the actor is initialised', async () => {
    const { foes, spriteAt, run } = await room({ animations: { statue: { default: 'idle' } } });
    expect(() => foes.add(statue, spriteAt(8, 6))).toThrow(/animations\.statue\.default.*"idle"/);
    expect(foes.all).toEqual([]);
    const late = (name) =>
      Object.assign(spriteAt(8, 6), {
        onInitialize() {
          this.graphics.add(name, square(40));
        },
      });
    const { sprite } = foes.add(statue, late('idle'));
    run(0.1);
    expect(sprite.graphics.current.width).toBe(40);
    foes.add(statue, late('idel'));
    expect(() => run(1 / 60)).toThrow(/"idle"/);
  });

  test('one actor draws all bullets, and a shot gets a plain actor of its own size until it breaks', async () => {
    const graphic = square();
    const draw = vi.spyOn(graphic, 'draw');
    const { add, run, foes, scene, boxOf } = await room({ bullets: { orb: { graphic } } });
    add(gunner, 14, 6);
    run(0.2);
    const [, dart] = foes.all;
    expect(boxOf(dart.sprite)).toEqual({
      left: expect.closeTo(dart.box.left),
      top: expect.closeTo(dart.box.top),
      width: 16,
      height: 8,
    });
    draw.mockClear();
    run(1 / 60);
    expect(draw).toHaveBeenCalledTimes(4);
    run(2);
    expect(scene.actors.map(({ name }) => name).filter((name) => /dart|bullets/.test(name))).toEqual([
      'foekit-bullets',
    ]);
  });
});

test('bad options are refused by name, and leave the foes that were there', async () => {
  const { scene, game, heroes, add, run } = await room();
  const [hero] = heroes;
  const { body } = add(walker, 4, 6);
  expect(() => excaliburFoes(game, { hero })).toThrow('expected an Excalibur scene');
  expect(() => excaliburFoes(scene, { hero: {} })).toThrow('excaliburFoes › hero: expected an Excalibur actor');
  expect(() => excaliburFoes(scene, { hero, wall: [] })).toThrow(/"wall".*"walls"/);
  expect(() => excaliburFoes(scene, { hero, walls: [5] })).toThrow('excaliburFoes › walls');
  expect(() => excaliburFoes(scene, { hero, bullets: { orb: { graphic: 'orb' } } })).toThrow('bullets.orb.graphic');
  run(1);
  expect(body.x).toBeCloseTo(7);
});
