import { creature, projectile } from 'foekit/world';
import { describe, expect, test } from 'vitest';
import { arena, expectExactlyStored, heard, listener, OPEN } from '../../support/combat.js';
import { steps, viewOf } from '../../support/worlds.js';

const topDown = { perspective: 'top-down' };
/** A wall at x = 10, between the two. */
const WALLED = `${'..........#\n'.repeat(9)}.....@....#....D..............\n${'#'.repeat(30)}`;

async function lands(hitbox, place, sceneConfig = {}) {
  const { world, hero, foe } = await arena({ gravity: 0 }, { hitboxes: { it: hitbox } }, sceneConfig);
  if (place) hero.teleport(...place);
  foe.openHitbox('it');
  world.step();
  return hero.health < 100;
}

describe('a hitbox', () => {
  test('that is round misses a corner that a box of its size hits', async () => {
    expect(await lands({ width: 6, height: 6 }, [12.3, 6.3])).toBe(true);
    expect(await lands({ radius: 3 }, [12.3, 6.3])).toBe(false);
    expect(await lands({ radius: 3 }, [12.3, 10])).toBe(true);
  });

  test('with an angle is mirrored, and not turned upside down, when its owner faces left', async () => {
    const upward = { length: 8, width: 0.2, angle: -Math.PI / 4 };
    expect(await lands(upward, [11.5, 6])).toBe(true);
    expect(await lands(upward, [19.5, 6])).toBe(false);
    expect(await lands(upward, [11.5, 10])).toBe(false);
  });

  test('turns with the gaze from above if it has an angle, and otherwise stays upright', async () => {
    const long = { width: 6, height: 1, x: 3 };
    const { world, foe } = await arena({}, { hitboxes: { upright: long, turned: { ...long, angle: 0 } } }, topDown);
    foe.lookAt({ x: foe.x, y: 0 });
    foe.openHitbox('upright');
    foe.openHitbox('turned');
    world.step();
    const sizes = viewOf(foe).hitboxes.map(({ width, height }) => [Math.round(width), Math.round(height)]);
    expect(sizes).toEqual([
      [6, 1],
      [1, 6],
    ]);
  });

  test.each([
    ['a box', { width: 30, height: 1 }, true],
    ['a box that is blocked by walls', { width: 30, height: 1, blockedByWalls: true }, false],
    ['a beam', { length: 30, width: 1 }, false],
    ['a beam that starts beyond the wall', { length: 30, width: 1, x: 7 }, false],
    ['a beam that is not blocked by walls', { length: 30, width: 1, blockedByWalls: false }, true],
  ])('in side view: whether %s reaches through a wall', async (_, hitbox, reaches) => {
    expect(await lands(hitbox, undefined, { level: OPEN })).toBe(true);
    expect(await lands(hitbox, undefined, { level: WALLED })).toBe(reaches);
  });

  test('is shown ending at the wall that stops it', async () => {
    const { foe } = await arena({}, { hitboxes: { ray: { length: 30, width: 1 } } }, { level: WALLED });
    foe.openHitbox('ray');
    const { from, to } = viewOf(foe).hitboxes[0].outline;
    expect([from.x, to.x, to.y].map((each) => Math.round(each * 1e6) / 1e6)).toEqual([15.5, 11, 9]);
  });

  test.each([1, 30, 300, 1000])(
    'that sweeps at %d radians a second hits a tiny target once it comes round',
    async (sweep) => {
      const hitboxes = { ray: { length: 20, width: 0.01, angle: -1, sweep } };
      const { world, hero, foe } = await arena({ hurtboxes: { core: { radius: 0.01 } } }, { hitboxes }, topDown);
      foe.openHitbox('ray');
      steps(world, Math.ceil(60 / sweep) - 1);
      expect(hero.health).toBe(100);
      steps(world, 2);
      expect(hero.health).toBe(99);
    },
  );

  test('sweeps as its owner turns his gaze', async () => {
    const { world, hero, foe } = await arena({}, { hitboxes: { ray: { length: 20, width: 0.1 } } }, topDown);
    foe.lookAt({ x: 5, y: 0 });
    foe.openHitbox('ray');
    world.step();
    expect(hero.health).toBe(100);
    foe.lookAt({ x: 5, y: 19 });
    world.step();
    expect(hero.health).toBe(99);
  });

  test.each([false, true])('with keepsDirection %s, as its owner turns round', async (keepsDirection) => {
    const { world, foe } = await arena({}, { hitboxes: { it: { width: 2, height: 1, x: 3, keepsDirection } } });
    foe.openHitbox('it');
    world.step();
    foe.facing = 1;
    await expectExactlyStored(world);
    expect(viewOf(foe).hitboxes[0].left).toBeCloseTo(keepsDirection ? 11.5 : 17.5);
  });

  test('is found in a crowd, however far away it has been put', async () => {
    const hitboxes = { blast: { radius: 1 }, ray: { length: 28, width: 0.1, y: 0.5 } };
    const { world, hero } = await arena({ hitboxes }, {});
    const crowd = Array.from({ length: 14 }, (_, i) => world.spawn('foe', { x: 16 + i, y: 10 }));
    hero.aimHitbox('blast', { at: { x: 29, y: 10 } });
    hero.strike('blast');
    expect(crowd.filter(({ health }) => health < 100).map(({ x }) => x)).toEqual([28, 29]);
    hero.strike('ray');
    expect(crowd.every(({ health }) => health < 100)).toBe(true);
  });
});

describe('a warning', () => {
  test.each([
    ['a ground marker', { radius: 1.5 }, (hero) => ({ at: hero })],
    ['a warning line', { length: 30, width: 0.5, y: -3 }, (hero) => ({ toward: hero })],
  ])('%s does no harm, and the hitbox then opens exactly there', async (_, it, aimAt) => {
    const { world, hero, foe } = await arena({}, { hitboxes: { it } });
    foe.aimHitbox('it', aimAt(hero));
    foe.showWarning('it');
    steps(world, 30);
    await expectExactlyStored(world);
    const [{ time, ...shown }] = viewOf(foe).warnings;
    expect([time, hero.health]).toEqual([0.5, 100]);
    foe.hideWarning('it');
    foe.openHitbox('it');
    world.step();
    expect(viewOf(foe)).toMatchObject({ warnings: [], hitboxes: [shown] });
    expect(hero.health).toBe(99);
  });

  test('stays on the ground while its owner moves, until the aim is dropped', async () => {
    const { world, foe } = await arena({}, { hitboxes: { it: { radius: 1 } } });
    foe.aimHitbox('it', { at: { x: 3, y: 10 } });
    foe.showWarning('it');
    foe.move(6);
    steps(world, 10);
    expect(viewOf(foe).warnings[0].outline.centre).toEqual({ x: 3, y: 10 });
    foe.aimHitbox('it');
    expect(viewOf(foe).warnings[0].outline.centre).toEqual({ x: foe.x, y: 9 });
  });
});

describe('hurtboxes', () => {
  const hurtboxes = {
    shield: { width: 0.4, height: 1, x: 1, y: 0.5, multiplier: 0 },
    body: { width: 1, height: 2 },
    head: { radius: 0.4, y: -1.4, multiplier: 3 },
  };

  test.each([
    ['the head', 7.7, 97, 'head', ['hit']],
    ['the body', 8.6, 99, 'body', ['hit']],
    ['the shield in front of the body', 9.6, 100, 'shield', ['defended']],
  ])('a shot at any speed hits %s', async (_, y, health, hurtbox, events) => {
    for (const vx of [20, 600, 1e6]) {
      const fires = [projectile({ name: 'dart', width: 0.1, height: 0.1 })];
      const { world, hero, foe } = await arena({ fires }, { hurtboxes });
      const hits = [];
      world.trace((entry) => entry.event === 'hit' && hits.push(entry.hurtbox));
      hero.fire('dart', { y, vx });
      steps(world, 60);
      expect([foe.health, hits, heard(foe)]).toEqual([health, [hurtbox], events]);
    }
  });

  test('a swing that covers several hits once, on the weakest spot', async () => {
    const { world, hero, foe } = await arena({ hitboxes: { it: { radius: 12 } } }, { hurtboxes });
    hero.openHitbox('it');
    steps(world, 5);
    expect(foe.health).toBe(97);
  });

  test('a harmful body touches a tiny hurtbox, and not the rest of its owner', async () => {
    const { world, hero, foe } = await arena({ hurtboxes: { core: { radius: 0.1 } } }, { contactDamage: 1 }, topDown);
    foe.teleport(6.2, hero.y);
    world.step();
    expect(hero.health).toBe(100);
    foe.move(-240, 0);
    world.step();
    expect(hero.health).toBe(99);
  });

  test('from above, a shot flies over them as it does over a plain hurtbox', async () => {
    const fires = [projectile({ name: 'dart', width: 0.1, height: 0.1 })];
    for (const [z, health] of [
      [1, 99],
      [5, 100],
    ]) {
      const { world, hero, foe } = await arena({ fires }, { hurtboxes: { core: { radius: 0.3 } } }, topDown);
      hero.fire('dart', { z, vx: 100 });
      steps(world, 20);
      expect(foe.health).toBe(health);
    }
  });
});

test('a footprint with a depth is a rectangle to walls, to other creatures and to hitboxes', async () => {
  const options = { ...topDown, layers: { hero: { foe: true } } };
  const { world, hero, foe } = await arena({ hitboxes: { it: { radius: 0.8 } } }, { width: 5, depth: 1 }, options);
  foe.move(0, -20);
  steps(world, 60);
  expect(viewOf(foe).hurtbox).toEqual({ left: 13, top: 0, width: 5, height: 1 });
  hero.teleport(14, 6);
  hero.strike('it');
  hero.move(0, -20);
  steps(world, 60);
  expect([hero.y, foe.health]).toEqual([1.5, 100]);
  hero.strike('it');
  expect(foe.health).toBe(99);
});

test.each([
  [
    { hitboxes: { it: { radius: 1, width: 2 } } },
    'x › hitboxes.it: a shape with a radius is a circle, so it cannot have "width".',
  ],
  [{ hitboxes: { it: { length: 5, width: 1, height: 1 } } }, 'cannot have "height"'],
  [{ hitboxes: { it: { length: 5 } } }, 'x › hitboxes.it.width: expected a number'],
  [{ hitboxes: { it: { radius: 0 } } }, 'x › hitboxes.it.radius: expected a number from 0.005'],
  [{ hitboxes: { it: { width: 1, height: 1, angle: 45 } } }, 'hitboxes.it.angle: expected a number from -7 to 7'],
  [{ hurtboxes: { it: { radius: Number.NaN } } }, 'x › hurtboxes.it.radius'],
  [{ hurtboxes: { it: { radius: 1 } }, hurtbox: { width: 1, height: 1 } }, 'Keep only one'],
  [{ depth: -1 }, 'x › depth'],
])('the impossible shape %j is refused', (config, message) => {
  expect(() => creature({ name: 'x', width: 1, height: 1, health: 1, ...config })).toThrow(message);
});

test("a shape's numbers are tunables", () => {
  const names = listener('x', { hitboxes: { ray: { length: 5, width: 1, sweep: 1 } } }).tunables.map(
    ({ name }) => name,
  );
  expect(names).toEqual(expect.arrayContaining(['hitboxes.ray.length', 'hitboxes.ray.width', 'hitboxes.ray.sweep']));
});
