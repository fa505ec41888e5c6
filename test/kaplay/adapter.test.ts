import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { biter, gunner, hummer, ROOM, statue, walker } from '../support/walker.js';
import { stage } from './stage.mjs';

const { kaplayFoes } = await import('foekit/kaplay');

async function room(config = {}, level = ROOM) {
  const made = await stage(level, { heroes: [[2, 6]], config });
  onTestFinished(made.close);
  const { k } = made;
  const fixed = (left, top, width, height, ...more) =>
    k.add([k.pos(left, top), k.rect(width, height), k.area(), k.body({ isStatic: true }), ...more]);
  const loadSheet = async (anims) => {
    k.loadSprite('sheet', document.createElement('canvas'), { sliceX: 20, sliceY: 15, anims });
    await made.load();
  };
  return { ...made, fixed, loadSheet, add: (kind, x, y) => made.foes.add(kind, made.spriteAt(x, y)) };
}

describe('stepping', () => {
  test('a foe follows the time scale and a pause, and Kaplay adds no motion of its own', async () => {
    const { add, run, k, pause, resume } = await room();
    const { sprite, body } = add(walker, 4, 6);
    run(1);
    expect([sprite.pos.x, sprite.pos.y]).toEqual([expect.closeTo(7 * 32), 6 * 32]);
    k.debug.timeScale = 0.5;
    run(1);
    expect(body.x).toBeCloseTo(8.5);
    pause();
    run(1);
    expect(body.x).toBeCloseTo(8.5);
    resume();
    k.debug.timeScale = 1;
    run(1);
    expect(body.x).toBeCloseTo(11.5);
  });

  test("pausing the hero's parent pauses the fight, and pausing a foe takes only that foe out", async () => {
    const { add, run, k, foes } = await room();
    const game = k.add([]);
    foes.hero = game.add([k.pos(64, 192), k.rect(8, 8)]);
    const [first, second] = [add(walker, 4, 6), add(walker, 8, 6)];
    game.paused = true;
    run(1);
    expect([first.body.x, second.body.x]).toEqual([4, 8]);
    game.paused = false;
    first.sprite.paused = true;
    run(1);
    first.sprite.paused = false;
    run(1);
    expect([first.body.x, second.body.x]).toEqual([expect.closeTo(7), expect.closeTo(14)]);
  });

  test('go stops the foes and their loops, and leaves nothing behind', async () => {
    const loops: boolean[] = [];
    const { add, run, k, foes } = await room({ onLoop: (_name, _foe, playing) => loops.push(playing) });
    add(hummer, 15, 6);
    add(gunner, 8, 6);
    k.scene('menu', () => {});
    k.go('menu');
    run(0.1);
    expect([foes.all, loops, k.get('*')]).toEqual([[], [true, false], []]);
    expect(() => add(walker, 4, 6)).toThrow('its scene has shut down');
  });

  test('a destroyed object is released at once, and a released one has its own area and gravity back', async () => {
    const { add, run, foes } = await room();
    const [first, second] = [add(walker, 4, 6), add(walker, 8, 2)];
    first.sprite.destroy();
    second.release();
    expect(foes.all).toEqual([]);
    expect(() => foes.add(walker, first.sprite)).toThrow('it is not in the scene');
    expect(second.sprite.area.shape).toBeNull();
    run(1);
    expect(second.sprite.pos.y).toBeCloseTo(192, 0);
  });
});

describe('objects', () => {
  test.each([
    ['topleft', 0, 0],
    ['center', 0.5, 0.5],
    ['botright', 1, 1],
  ])(
    'with the anchor %s, a foe stays on its body in a scaled parent and through a scale tween',
    async (anchor, x, y) => {
      const { k, foes, run } = await room();
      const parent = k.add([k.pos(40, -20), k.scale(2)]);
      const sprite = parent.add([k.pos(60, 70), k.rect(20, 24), k.anchor(anchor), k.scale()]);
      const foe = foes.add(walker, sprite);
      const start = foe.body.x;
      for (let frame = 0; frame < 60; frame++) {
        sprite.scale = k.vec2(frame < 30 ? 1 : -1, 1).scale(Math.abs(frame - 10) / 25);
        run(1 / 60);
      }
      expect(foe.body.x).toBeCloseTo(start + 3);
      const { pos, scale } = sprite;
      const feet = [40 + 2 * (pos.x + (0.5 - x) * 20 * scale.x), -20 + 2 * (pos.y + (1 - y) * 24 * scale.y)];
      expect(feet).toEqual([expect.closeTo(foe.body.x * 32), expect.closeTo(192)]);
      const area = sprite.worldArea().bbox();
      expect([area.pos.x, area.pos.y, area.width, area.height]).toEqual(
        [foe.box.left, 160, 32, 32].map((each) => expect.closeTo(each)),
      );
    },
  );

  test("a foe stands on the bottom of the game's own area, whatever room its picture has around that", async () => {
    const { k, foes, run } = await room();
    const area = k.area({ shape: new k.Rect(k.vec2(0, 10), 12, 12) });
    const { sprite } = foes.add(statue, k.add([k.pos(300, 50), k.rect(64, 64), k.anchor('center'), area]));
    run(1);
    expect(sprite.pos.y).toBeCloseTo(192 - 16);
  });

  test("the game's collision events see a foe once, and a crate neither stops it nor is pushed", async () => {
    const { k, add, run } = await room();
    const { sprite, body } = add(walker, 4, 6);
    const crate = k.add([k.pos(7 * 32, 170), k.rect(8, 8), k.area(), k.body({ gravityScale: 0 })]);
    const touched: unknown[] = [];
    crate.onCollide((other) => touched.push(other.id));
    run(2);
    expect(touched).toEqual([sprite.id]);
    expect([body.x, crate.pos.x]).toEqual([expect.closeTo(10), 7 * 32]);
  });

  test("the hero's health is that of his health component, and a destroyed hero is dead", async () => {
    const { add, run, heroes, foes, k } = await room();
    foes.hero = k.add([k.pos(64, 180), k.rect(8, 8), k.health(7)]);
    heroes[0].destroy();
    add(biter, 3, 6);
    run(0.1);
    expect(foes.world.hero.health).toBe(7);
    foes.hero.destroy();
    run(0.1);
    expect(foes.world.hero.health).toBe(0);
  });
});

describe('walls', () => {
  test('one-way tiles hold a foe from above only, and a destroyed tile is followed', async () => {
    const { add, run, level } = await room({}, '......\n.=....\n......\n....=.\n######');
    const [above, through] = [add(statue, 1.5, 0.5), add(walker, 2.5, 4)];
    run(0.8);
    expect([above.body.y, through.body.x]).toEqual([1, expect.closeTo(4.9)]);
    level.get('oneWay')[0].destroy();
    run(1);
    expect(above.body.y).toBe(4);
  });

  test('a static body is a wall until it is destroyed, and a static foe is not its own wall', async () => {
    const { foes, spriteAt, run, fixed } = await room();
    const door = fixed(8 * 32, 0, 32, 192);
    const { body } = foes.add(walker, Object.assign(spriteAt(4, 6), { isStatic: true }));
    run(2);
    expect(body.x).toBe(7.5);
    door.destroy();
    run(1);
    expect(body.x).toBeCloseTo(10.5);
  });

  test('a level whose tiles have an anchor is still a grid, and obstacles need no area', async () => {
    const { k, heroes, foes, level } = await room();
    foes.stop();
    level.destroy();
    const levelOf = (tile) =>
      k.addLevel(['...', '.#.'], { tileWidth: 16, tileHeight: 16, pos: k.vec2(100, 50), tiles: { '#': tile } });
    const anchored = levelOf(() => [k.rect(16, 16), k.anchor('bot'), k.area(), k.body({ isStatic: true })]);
    for (const [walls, left] of [
      [anchored, 92],
      [levelOf(() => [k.tile({ isObstacle: true })]), 100],
    ]) {
      const next = kaplayFoes(k, { hero: heroes[0], walls, perspective: 'top-down' });
      expect([...next.level.tiles].map(Boolean)).toEqual([false, false, false, false, true, false]);
      expect(next.add(statue, k.add([k.pos(left + 8, 50)])).body.x).toBe(0.5);
    }
  });

  test('the option takes tags and rectangles in place of the whole scene', async () => {
    const { add, run, fixed } = await room({ walls: ['fence', { left: 0, top: 128, width: 640, height: 32 }] });
    fixed(6 * 32, 0, 32, 192);
    fixed(9 * 32, 0, 32, 192, 'fence');
    const foe = add(walker, 4, 4);
    run(3);
    expect(foe.box).toEqual({ left: 256, top: 96, width: 32, height: 32 });
  });

  test('a sloped polygon holds a foe on its slope, and not on the top of its box', async () => {
    const { add, run, k } = await room();
    const shape = new k.Polygon([k.vec2(0, 0), k.vec2(128, -128), k.vec2(128, 0)]);
    k.add([k.pos(8 * 32, 192), k.area({ shape }), k.body({ isStatic: true })]);
    const { body } = add(statue, 9.5, 1);
    run(1);
    expect(body.y).toBeCloseTo(4);
  });
});

describe('a scene that changes', () => {
  test('a static object that was a wall stays in place as it becomes a foe, and a paused one is no wall', async () => {
    const { foes, spriteAt, fixed, run } = await room();
    const sprite = Object.assign(spriteAt(8, 6), { isStatic: true });
    fixed(9 * 32, 0, 32, 192).paused = true;
    run(0.1);
    const { body } = foes.add(walker, sprite);
    run(1);
    expect(body.x).toBeCloseTo(11);
  });

  test('a foe that had landed on a moving platform before it was added is carried only once', async () => {
    const { foes, spriteAt, fixed, run } = await room();
    const [platform, sprite] = [fixed(200, 100, 100, 10), spriteAt(7.5, 3)];
    run(0.5);
    const { body } = foes.add(statue, sprite);
    platform.onUpdate(() => platform.move(32, 0));
    run(1);
    expect([body.x, body.y * 32]).toEqual([expect.closeTo(8.5), expect.closeTo(100)]);
  });

  test('a new level takes the place of one that is destroyed', async () => {
    const { k, add, level, run } = await room();
    level.destroy();
    const tiles = { '#': () => [k.tile({ isObstacle: true })] };
    k.addLevel(['.'.repeat(40), '#'.repeat(40)], { tileWidth: 32, tileHeight: 32, tiles });
    const { body } = add(statue, 30, 0.5);
    run(1);
    expect([body.x, body.y]).toEqual([30, 1]);
  });

  /** Builds a level and a foe from a sprite of 32 by 32 pixels, which loads only when `finishLoading` is called. */
  async function beforeLoading(options) {
    const { k, foes: first, level, heroes, run, load } = await room();
    first.stop();
    level.destroy();
    k.loadSprite('late', 'data:image/png,', { sliceX: 20, sliceY: 15, anims: { idle: 0 } });
    const tiles = { '#': () => [k.sprite('late'), k.anchor('bot'), k.area(), k.body({ isStatic: true })] };
    k.addLevel(['....', '....', '....', '####'], { tileWidth: 32, tileHeight: 32, tiles });
    const foes = kaplayFoes(k, { hero: heroes[0], ...options });
    const foe = foes.add(statue, k.add([k.pos(32, 32), k.sprite('late')]));
    return { foes, foe, run, finishLoading: load };
  }

  test('foes wait for sprites that are loading, and then stand where their pictures are', async () => {
    const { foes, foe, run, finishLoading } = await beforeLoading({});
    run(1);
    await finishLoading();
    run(0.5);
    expect(foe.box).toEqual({ left: 32, top: 32, width: 32, height: 32 });
    expect([...foes.level.tiles.slice(-5)].map(Boolean)).toEqual([false, true, true, true, true]);
  });

  test('a missing animation is reported once its sprite has loaded', async () => {
    const { finishLoading } = await beforeLoading({ animations: { statue: { default: 'idel' } } });
    await expect(finishLoading()).rejects.toThrow(/"idel".*"idle"/);
  });
});

describe('drawing', () => {
  test.each([
    [{ from: 3, to: 5, loop: true }, [3, 4, 5, 3, 4, 5]],
    [{ from: 3, to: 5, loop: true, pingpong: true }, [3, 4, 5, 4, 3, 4]],
    [{ from: 5, to: 3, speed: 5 }, [5, 5, 4, 4, 3, 3]],
    [7, [7, 7, 7, 7, 7, 7]],
  ])('the animation %j is shown on the foe’s time, whatever Kaplay was playing', async (idle, expected) => {
    const { k, foes, run, loadSheet } = await room({ animations: { statue: { default: 'idle' } } });
    await loadSheet({ idle, other: { from: 10, to: 19, speed: 60, loop: true } });
    const { sprite } = foes.add(statue, k.add([k.pos(256, 160), k.sprite('sheet', { anim: 'other' })]));
    run(0.05);
    const frames = expected.map(() => {
      const { frame } = sprite;
      run(0.1);
      return frame;
    });
    expect([frames, sprite.flipX]).toEqual([expected, true]);
  });

  test('a missing animation is refused when the foe is added', async () => {
    const { k, foes, loadSheet } = await room({ animations: { statue: { default: 'idel' } } });
    await loadSheet({ idle: 0 });
    expect(() => foes.add(statue, k.add([k.pos(), k.sprite('sheet')]))).toThrow(
      /animations\.statue\.default.*"idel".*"idle"/,
    );
    expect(foes.all).toEqual([]);
  });

  test('one object draws all bullets, and a shot gets a plain object of its own size until it breaks', async () => {
    const { k, run, heroes, loadSheet, spriteAt, boxOf } = await room({ bullets: false });
    await loadSheet({});
    const foes = kaplayFoes(k, { hero: heroes[0], bullets: { orb: { sprite: 'sheet', frame: 2, scale: 3 } } });
    foes.add(gunner, spriteAt(14, 6));
    run(0.2);
    const [, dart] = foes.all;
    expect(boxOf(dart.sprite)).toEqual({
      left: expect.closeTo(dart.box.left),
      top: expect.closeTo(dart.box.top),
      width: 16,
      height: 8,
    });
    const draw = vi.spyOn(k, 'drawSprite');
    run(1 / 60);
    expect(draw.mock.calls.map(([{ frame, scale }]) => [frame, scale])).toEqual(
      Array(4).fill([2, expect.closeTo(1.5)]),
    );
    run(2);
    expect(k.get('dart')).toEqual([]);
  });
});

test('bad options are refused by name, and add nothing to the scene', async () => {
  const { k, heroes } = await room();
  const [hero] = heroes;
  const count = k.get('*').length;
  expect(() => kaplayFoes({}, { hero })).toThrow('expected what kaplay() returned');
  expect(() => kaplayFoes(k, { hero: {} })).toThrow('kaplayFoes › hero: expected a Kaplay game object');
  expect(() => kaplayFoes(k, { hero, wall: [] })).toThrow(/"wall".*"walls"/);
  expect(() => kaplayFoes(k, { hero, walls: [5] })).toThrow('kaplayFoes › walls');
  expect(() => kaplayFoes(k, { hero, bullets: { orb: { sprite: 'orb' } } })).toThrow('the game has no sprite "orb"');
  expect(() => kaplayFoes(k, { hero, bullets: { orb: { frame: 1 } } })).toThrow('it has a "frame", but no "sprite"');
  expect(k.get('*')).toHaveLength(count);
});
