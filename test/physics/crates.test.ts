import { parseLevel, tileAt } from 'foekit/level';
import { propsOf } from 'foekit/physics';
import { crates } from 'foekit/scenes';
import { describe, expect, test } from 'vitest';
import { depthInWalls, drag, FLOOR, hall, RIGHT_WALL, speedOf, yard } from '../support/props.ts';
import { steps, until } from '../support/worlds.ts';

const ABOVE = { view: 'top-down' };
const BLOCKED = { 'hero.pushes': false };
const ballsIn = (props) => props.all.filter(({ kind }) => kind === 'ball');
const piecesIn = (world) => world.view().props.filter(({ piece }) => piece);

describe('the room', () => {
  test('has 2 by 2 crates of masses 1 to 10 and two blocks, and stands still', async () => {
    const world = await crates.start();
    const first = world.view().props;
    const boxes = first.filter(({ kind }) => kind === 'crate');
    expect([...new Set(boxes.map(({ mass }) => mass))].sort((a, b) => a - b)).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 10]);
    expect(boxes.every(({ width, height }) => width === 2 && height === 2)).toBe(true);
    expect(first.filter(({ kind }) => kind === 'block')).toHaveLength(2);
    steps(world, 180);
    world.view().props.forEach(({ x, y, asleep }, i) => {
      expect(Math.hypot(x - first[i].x, y - first[i].y)).toBeLessThan(0.1);
      expect(asleep).toBe(true);
    });
  });

  test('from above nothing falls, the floor slows crates to rest, and diagonals are no faster', async () => {
    const { world, hero, add } = await yard({ set: ABOVE });
    const crate = add(25, 4);
    crate.impulse(10, 0);
    until(world, () => crate.asleep);
    expect([crate.x, crate.y]).toEqual([expect.closeTo(27, 0), expect.closeTo(4)]);
    const distanceWith = (input) => {
      hero.teleport(10, 8);
      steps(world, 30, input);
      const { x, y } = hero;
      steps(world, 2);
      return Math.hypot(x - 10, y - 8);
    };
    expect(distanceWith({ right: true })).toBeCloseTo(3.75);
    expect(distanceWith({ right: true, up: true })).toBeCloseTo(3.75);
  });

  test('the view switches in mid-game, both ways, and leaves nobody in a wall', async () => {
    const { world, hero, add } = await yard();
    const crate = add(25, 4);
    world.step({}, [{ set: ABOVE }]);
    steps(world, 200, { up: true });
    expect(world.view().perspective).toBe('top-down');
    expect(hero.y).toBe(1.45);
    expect(crate.y).toBeCloseTo(4);
    world.step({}, [{ set: { view: 'side' } }]);
    expect(hero.y - hero.height).toBeGreaterThanOrEqual(1);
    steps(world, 120);
    expect(hero.y).toEqual(FLOOR);
    expect(hero.onFloor).toBe(true);
    expect(crate.y).toBeCloseTo(FLOOR - 1, 1);
  });
});

describe('1: falling, stacking and sleeping', () => {
  test('crates fall at the world’s gravity, stack and sleep', async () => {
    const { world, add } = await yard();
    const [low, high] = [add(20, 6), add(20, 3)];
    steps(world, 12);
    expect(low.vy).toBeCloseTo(49 * 0.2, 1);
    until(world, () => low.asleep && high.asleep, {}, 300);
    expect(low.y).toBeCloseTo(11, 1);
    expect(high.y).toBeCloseTo(9, 1);
  });

  test('one that overhangs topples', async () => {
    const { world, add } = await yard();
    add(20, 11, { mass: 10 });
    const top = add(21.3, 9);
    until(world, () => top.asleep, {}, 600);
    expect(Math.abs(top.angle)).toBeGreaterThan(0.3);
    expect(top.y).toBeGreaterThan(10);
  });

  test.each([
    ['an impulse', ({ low }) => low.impulse(3, 0)],
    ['a touch', ({ world }) => steps(world, 20, { right: true })],
    ['losing what it stands on', ({ low }) => low.remove()],
    ['its support’s teleport', ({ low }) => low.teleport(30, 11)],
    ['losing the floor', ({ world }) => [7, 8, 9].map((column) => world.setTile(column, FLOOR, 'empty'))],
  ])('%s wakes a stack', async (_, disturb) => {
    const { world, add } = await yard();
    const [low, high] = [add(8.5), add(8.5, 9)];
    until(world, () => high.asleep);
    disturb({ world, low });
    steps(world, 2);
    expect(high.asleep).toBe(false);
  });

  test('a crate slides the length of the floor without snagging', async () => {
    const { world, add } = await yard();
    const crate = add(9, 11, { friction: 0 });
    crate.move(12, 0);
    steps(world, 120);
    expect(crate.x).toBeCloseTo(33, 1);
    expect(crate.vx).toBeCloseTo(12, 1);
    expect(crate.angle).toBeCloseTo(0);
  });

  test.each([30, 120, 400])('a crate at %d passes through no other', async (speed) => {
    const { world, add } = await yard({ set: ABOVE });
    const [fast, heavy] = [add(10.3, 6), add(20, 6, { mass: 1e5 })];
    fast.move(speed, 0);
    steps(world, 60);
    expect(fast.x).toBeLessThan(heavy.x - 1.9);
  });

  test('a one-way tile lets a crate up through it, and then carries it', async () => {
    const { world, add } = await yard();
    for (const column of [18, 19, 20, 21]) world.setTile(column, 7, 'oneWay');
    const crate = add(20);
    crate.impulse(0, -26);
    until(world, () => crate.asleep, {}, 400);
    expect([crate.x, crate.y]).toEqual([expect.closeTo(20, 1), expect.closeTo(6, 1)]);
    crate.impulse(2, 0);
    steps(world, 60);
    expect(crate.y).toBeCloseTo(6, 1);
  });

  test.each([0, 0.5, 4])('at time scale %d they fall in step with the world', async (scale) => {
    const { world, add } = await yard();
    const crate = add(20, 3);
    world.timeScale = scale;
    steps(world, 6);
    expect(crate.vy).toBeCloseTo(4.9 * scale, 1);
  });
});

describe('2: modes', () => {
  test('static hangs in the air and ignores impulses, until it is dynamic again', async () => {
    const { world, add } = await yard();
    const crate = add(20, 3);
    steps(world, 10);
    crate.mode = 'static';
    const { x, y } = crate;
    crate.impulse(50, 0);
    steps(world, 60);
    expect([crate.x, crate.y]).toEqual([x, y]);
    crate.mode = 'dynamic';
    steps(world, 60);
    expect(crate.y).toBeCloseTo(11, 1);
  });

  test('kinematic moves as told, and shoves crates and actors', async () => {
    const { world, hero, add } = await yard();
    const [ram, heavy] = [add(20), add(23, 11, { mass: 10 })];
    ram.mode = 'kinematic';
    ram.move(4, 0);
    steps(world, 60);
    expect([ram.x, ram.y]).toEqual([expect.closeTo(24), 11]);
    expect(heavy.x).toBeGreaterThan(25.9);
    hero.teleport(20, FLOOR);
    ram.move(-4, 0);
    steps(world, 90);
    expect(ram.x).toBeCloseTo(18);
    expect(hero.x).toBeCloseTo(16.55, 1);
  });

  test('kinematic carries whoever stands on it, and stops short of crushing', async () => {
    const { world, hero, add } = await yard();
    const [lift, caught] = [add(20, 11, { mode: 'kinematic' }), add(30)];
    hero.teleport(20, 9.9);
    steps(world, 10);
    lift.move(6, 0);
    steps(world, 300);
    expect(lift.x).toBeCloseTo(36, 1);
    expect(caught.x).toBeCloseTo(38, 1);
    expect([hero.x, hero.y]).toEqual([expect.closeTo(lift.x, 1), expect.closeTo(10, 1)]);
  });

  test('upright stops a spin, and then falls and slides without turning', async () => {
    const { world, add } = await yard();
    const crate = add(20, 4);
    crate.move(3, 0, 4);
    steps(world, 6);
    crate.mode = 'upright';
    const { angle } = crate;
    expect(angle).toBeGreaterThan(0.3);
    steps(world, 120);
    expect(crate.angle).toBeCloseTo(angle, 4);
    expect(crate.spin).toBe(0);
    expect(crate.y).toBeGreaterThan(10);
    crate.mode = 'dynamic';
    steps(world, 120);
    expect(crate.angle).toBeCloseTo(0, 1);
  });
});

describe('3: pushing', () => {
  test.each([
    [1, {}],
    [10, {}],
    [1000, {}],
    [10, ABOVE],
  ])('he shoves a crate of mass %d at full speed (%o)', async (mass, set) => {
    const { world, hero, add } = await yard({ set });
    const crate = add(9, 11, { mass });
    if (set.view) hero.teleport(hero.x, crate.y);
    steps(world, 120, { right: true });
    expect(hero.x).toBeCloseTo(5.5 + 15, 5);
    expect(crate.x).toBeGreaterThan(hero.x + 1.3);
  });

  test.each([0, 0.3, 0.8])('with pushes off, a crate tilted by %d blocks him and stays', async (angle) => {
    const { world, hero, add } = await yard({ set: BLOCKED });
    const reach = Math.cos(angle) + Math.sin(angle);
    const crate = add(12, FLOOR - reach, { mode: 'upright' });
    crate.teleport(crate.x, crate.y, angle);
    steps(world, 120, { right: true });
    expect(crate.x).toBeCloseTo(12, 2);
    expect(hero.x).toBeLessThan(12 - 1.45 + 0.01);
    expect(hero.x).toBeGreaterThan(12 - reach - 0.45 - 0.01);
    expect(hero.y).toBe(FLOOR);
  });

  test('from above too', async () => {
    const { world, hero, add } = await yard({ set: { ...ABOVE, ...BLOCKED } });
    hero.teleport(10, 6);
    const crate = add(10, 3);
    steps(world, 60, { up: true });
    expect(hero.y).toBeCloseTo(4.45);
    expect(crate.y).toBe(3);
  });

  test.each([true, false])('he stands on crates, walks along a row and jumps off (pushes: %s)', async (pushes) => {
    const { world, hero, add } = await yard({ set: { 'hero.pushes': pushes } });
    const row = [10, 12, 14, 16].map((x) => add(x, 11, { mass: x }));
    hero.teleport(10, 8);
    steps(world, 60);
    expect(hero.y).toBeCloseTo(10, 1);
    expect(hero.onFloor).toBe(true);
    for (let i = 0; i < 48; i++) {
      world.step({ right: true });
      expect(hero.onFloor).toBe(true);
    }
    expect(hero.x).toBeCloseTo(16);
    steps(world, 10, { jump: true });
    expect(hero.y).toBeLessThan(8.5);
    expect(row.map(({ x }) => x)).toEqual([10, 12, 14, 16].map((x) => expect.closeTo(x, 1)));
  });

  test('the switch works in mid-game', async () => {
    const { world, hero, add } = await yard({ set: BLOCKED });
    const crate = add(9);
    steps(world, 60, { right: true });
    expect(hero.x).toBeCloseTo(7.55);
    world.step({}, [{ set: { 'hero.pushes': true } }]);
    steps(world, 60, { right: true });
    expect(crate.x).toBeGreaterThan(16);
  });
});

describe('4: nothing is squeezed into a wall', () => {
  const pushes = [{ right: true }, { right: true, roll: true }];
  const rows = [[1], [10], [1, 10, 1], [10, 1, 10]];
  test.each([{}, ABOVE].flatMap((set) => pushes.flatMap((input) => rows.map((masses) => [set, input, masses]))))(
    '%o, %o, masses %o',
    async (set, input, masses) => {
      const { world, hero, add } = await yard({ set });
      const row = masses.map((mass, i) => add(26 + i * 2.5, 11, { mass }));
      hero.teleport(22, set.view ? 11 : FLOOR);
      for (let tick = 0; tick < 240; tick++) {
        world.step(input);
        for (const crate of row) expect(depthInWalls(crate)).toBeLessThan(0.1);
      }
      expect(hero.x).toBeCloseTo(RIGHT_WALL - 2 * row.length - 0.45, 0);
      for (const crate of row) expect(depthInWalls(crate)).toBeLessThan(0.02);
    },
  );
});

describe('5: the ball', () => {
  test('flies the way he faces at 25, once a second, and goes after 6 s', async () => {
    const { world, hero, props } = await yard();
    hero.teleport(20, FLOOR);
    world.step({ left: true });
    world.step({ fire: true });
    const [ball] = ballsIn(props);
    expect(ball.vx).toBe(-25);
    expect(ball.mass).toBe(1);
    expect(world.view().props[0]).toMatchObject({ shape: 'ball', width: 0.94 });
    steps(world, 59, { fire: true });
    expect(ballsIn(props)).toHaveLength(1);
    world.step({ fire: true });
    expect(ballsIn(props)).toHaveLength(2);
    expect(until(world, () => !props.has(ball.id)) + 61).toBe(360);
  });

  test('is reloaded in the world’s time', async () => {
    const { world, props } = await yard();
    world.timeScale = 0.5;
    steps(world, 120, { fire: true });
    expect(ballsIn(props)).toHaveLength(1);
    world.step({ fire: true });
    expect(ballsIn(props)).toHaveLength(2);
  });

  test('keeps its speed through every bounce, without spin', async () => {
    const { world, hero, props } = await yard({ set: ABOVE });
    hero.teleport(20, 6);
    world.step({ right: true, up: true });
    world.step({ fire: true });
    hero.teleport(1.5, 1.5);
    const [ball] = ballsIn(props);
    expect([ball.vx, ball.vy]).toEqual([expect.closeTo(17.68), expect.closeTo(-17.68)]);
    steps(world, 350);
    expect(speedOf(ball)).toBeCloseTo(25, 0);
    expect(ball.spin).toBeCloseTo(0);
  });

  test('knocks a crate off its stack', async () => {
    const { world, hero, add } = await yard();
    const [, top] = [add(12, 11, { mass: 10 }), add(12, 9)];
    hero.teleport(8, 9.5);
    world.step({ fire: true });
    steps(world, 120);
    expect(top.y).toBeGreaterThan(10.5);
  });

  test.each([25, 200, 400])('at %d it passes no thin wall, crate or creature, also point-blank', async (impulse) => {
    for (const barrier of ['wall', 'crate', 'patroller']) {
      for (const x of [10, 19.54]) {
        const { world, hero, props, add } = await yard({ set: { ...ABOVE, 'fire.impulse': impulse } });
        hero.teleport(x, 6);
        if (barrier === 'wall') for (let row = 1; row < FLOOR; row++) world.setTile(20, row, 'solid');
        else if (barrier === 'crate') add(21, 6, { mass: 1e5 });
        else world.spawn('patroller', { x: 21, y: 6, set: { knockback: 0 } });
        world.step({ fire: true });
        for (let tick = 0; tick < 40; tick++) {
          expect(ballsIn(props)[0].x, `${barrier} from ${x}`).toBeLessThan(20.6);
          world.step();
        }
      }
    }
  });
});

describe('6: picking up', () => {
  test('a pickable prop follows the pointer as kinematic, by the point that was pressed', async () => {
    const { world, props, add } = await yard();
    const crate = add(20);
    const pointer = drag(world, { x: 20.5, y: 10.5 }, 20, 0.2, -0.3);
    steps(world, 30, { pointer });
    expect(props.held.id).toEqual(crate.id);
    expect(crate.mode).toBe('kinematic');
    expect(world.view().props[0].held).toBe(true);
    expect([crate.x, crate.y]).toEqual([expect.closeTo(24), expect.closeTo(5)]);
  });

  test('others ignore it, and so does all that a pressed pointer only passes over', async () => {
    const { world, props, add } = await yard();
    const [fixed, loose] = [add(20, 11, { pickable: false }), add(24)];
    drag(world, fixed, 30, 0.2);
    expect(props.held).toBeUndefined();
    expect(fixed.x).toBeCloseTo(20);
    expect(loose.x).toBeCloseTo(24);
  });

  test('it shoves what it meets, and neither enters a wall nor presses anything into one', async () => {
    const { world, add } = await yard();
    const [held, other] = [add(20), add(30, 11, { mass: 10 })];
    drag(world, held, 0, 0);
    for (const pointer of [
      { x: 90, y: 11 },
      { x: 20, y: -50 },
      { x: -90, y: -50 },
      { x: 12, y: 60 },
    ]) {
      for (let tick = 0; tick < 90; tick++) {
        world.step({ pointer });
        expect(depthInWalls(held)).toBeLessThan(0.03);
        expect(depthInWalls(other)).toBeLessThan(0.15);
      }
      if (pointer.x === 90) {
        expect(held.x).toBeCloseTo(36, 0);
        expect(other.x).toBeCloseTo(38, 1);
      }
    }
    expect([held.x, held.y]).toEqual([expect.closeTo(12), expect.closeTo(11, 1)]);
  });

  test('removing what is held ends the hold', async () => {
    const { world, props, add } = await yard();
    const [crate] = [add(20), add(30)];
    const pointer = drag(world, crate, 5, 0, -0.2);
    crate.remove();
    steps(world, 2, { pointer });
    world.step();
    expect(props.held).toBeUndefined();
  });
});

describe('7: letting go', () => {
  test.each([1, 4, 10])('mass %d gets an impulse of a quarter of the pointer’s velocity', async (mass) => {
    const { world, add } = await yard({ set: { ...ABOVE, 'crate.drag': 0 } });
    const crate = add(10, 5, { mass, mode: 'upright' });
    drag(world, crate, 12, 0.5, 0.1);
    world.step();
    expect(crate.mode).toBe('upright');
    expect(crate.asleep).toBe(false);
    expect([crate.vx, crate.vy]).toEqual([expect.closeTo(7.5 / mass), expect.closeTo(1.5 / mass)]);
  });

  test('let go at rest in the air, however long it was held, it falls', async () => {
    const { world, add } = await yard();
    const crate = add(20);
    steps(world, 300, { pointer: drag(world, crate, 20, 0, -0.3) });
    steps(world, 60);
    expect(crate.x).toBeCloseTo(20);
    expect(crate.y).toBeCloseTo(11, 1);
    expect(crate.mode).toBe('dynamic');
  });

  test('a mode that is set while it is held is the one that it gets back', async () => {
    const { world, add } = await yard();
    const crate = add(20);
    drag(world, crate, 20, 0, -0.3);
    crate.mode = 'static';
    expect(crate.mode).toBe('kinematic');
    steps(world, 30);
    expect(crate.mode).toBe('static');
    expect(crate.y).toBeCloseTo(5);
  });
});

test('8: a prop more than 10 below the level is removed', async () => {
  const { world, props, add } = await yard({ level: hall('....@', `${'#'.repeat(18)}....${'#'.repeat(18)}`) });
  const crate = add(20);
  let deepest = 0;
  while (props.has(crate.id)) {
    deepest = crate.y;
    world.step();
  }
  expect(deepest).toBeGreaterThan(22);
  expect(deepest).toBeLessThanOrEqual(23);
});

describe('9: breakable blocks', () => {
  const withBlock = async (set = {}) => {
    const made = await yard({ set });
    return { ...made, block: made.add(12, 11, {}, 'block') };
  };

  test.each([
    ['the hero', { right: true }, {}],
    ['a hero who does not push', { right: true }, BLOCKED],
    ['the hero from above', { right: true }, ABOVE],
    ['a ball', { fire: true }, {}],
    ['a very fast ball', { fire: true }, { 'fire.impulse': 300 }],
  ])('%s shatters one, once', async (_, input, set) => {
    const { world, props, block } = await withBlock(set);
    const breaks = steps(world, 55, input).filter(({ type }) => type === 'break');
    expect(breaks).toEqual([expect.objectContaining({ name: 'block', x: 12, y: 11 })]);
    expect(props.has(block.id)).toBe(false);
    expect(piecesIn(world).length).toBe(36);
  });

  test('a crate does not, and nor does a patroller', async () => {
    const { world, props, block, add } = await withBlock();
    add(12, 3);
    add(17).impulse(-30, 0);
    world.spawn('patroller', { x: 10.6, y: FLOOR });
    steps(world, 30);
    expect(props.has(block.id)).toBe(true);
  });

  test.each([2, 6, 10])(
    '%d pieces a side tile its picture, and burst up at 5 to 9, outward and spinning',
    async (of) => {
      const { world, block } = await withBlock({ 'block.breaks.pieces': of });
      block.shatter();
      const { props: pieces } = world.save().state.physics;
      expect(new Set(pieces.map(({ piece }) => `${piece.column} ${piece.row} ${piece.of}`)).size).toBe(of * of);
      for (const { x, y, vx, vy, spin, piece } of pieces) {
        expect([x, y]).toEqual([
          expect.closeTo(11 + ((piece.column + 0.5) * 2) / of),
          expect.closeTo(10 + ((piece.row + 0.5) * 2) / of),
        ]);
        expect(-vy).toBeGreaterThanOrEqual(5);
        expect(-vy).toBeLessThanOrEqual(9);
        expect(Math.sign(vx)).toEqual(Math.sign(x - 12));
        expect(spin !== 0).toBe(true);
      }
      expect(piecesIn(world)[0].width).toBeCloseTo(2 / of);
    },
  );

  test('pieces land, are in nobody’s way, fade, and are gone after 5 s', async () => {
    const { world, hero, block } = await withBlock(BLOCKED);
    block.shatter();
    steps(world, 110, { right: true });
    expect(hero.x).toBeCloseTo(5.5 + 13.75);
    expect(piecesIn(world).every(({ y, opacity }) => y > 11.5 && y < FLOOR && opacity === 1)).toBe(true);
    steps(world, 189);
    expect(piecesIn(world).filter(({ opacity }) => opacity < 0.02)).toHaveLength(36);
    world.step();
    expect(piecesIn(world)).toEqual([]);
  });

  test('a piece cannot be had as a prop', async () => {
    const { world, props, block } = await withBlock();
    block.shatter();
    const [{ id }] = piecesIn(world);
    expect(props.has(id)).toBe(false);
    expect(props.all).toEqual([]);
    expect(() => props.get(id)).toThrow('it is a piece of a shattered one');
  });

  test.each([1, 11, 2.5])('%d pieces a side is refused', async (pieces) => {
    await expect(withBlock({ 'block.breaks.pieces': pieces })).rejects.toThrow(
      /block.breaks.pieces: expected a whole number from 2 to 10/,
    );
  });
});

test('a fast crate can go where a block was, though Rapier had that in a cache', async () => {
  const { world, add } = await yard();
  const [block, crate] = [add(38, 11, {}, 'block'), add(34, 9)];
  crate.impulse(200, 0);
  steps(world, 20);
  block.remove();
  steps(world, 20);
  expect(crate.x).toBeGreaterThan(36);
});

test.each([
  [
    'walled in',
    ({ world }) => [19, 20, 21, 22].map((column) => [9, 10, 11].map((row) => world.setTile(column, row, 'solid'))),
  ],
  ['teleported into a wall', ({ crate }) => crate.teleport(39.5, 6)],
  [
    'above the level when the view changes',
    ({ world, crate }) => [crate.teleport(20, -6), world.step({}, [{ set: ABOVE }])],
  ],
])('a crate that is %s comes out at the nearest room', async (_, bury) => {
  const { world, add } = await yard();
  const crate = add(20);
  steps(world, 60);
  bury({ world, crate });
  steps(world, 90);
  expect(depthInWalls(crate)).toBeLessThan(0.02);
  expect(tileAt(world.level, Math.floor(crate.x), Math.floor(crate.y))).toBe('empty');
});

test('a tunable that has nothing to do with props does not wake them', async () => {
  const { world, add } = await yard();
  const crate = add(20);
  until(world, () => crate.asleep);
  world.step({}, [{ set: { 'fire.every': 2 } }]);
  expect(crate.asleep).toBe(true);
  world.step({}, [{ set: { 'crate.height': 3 } }]);
  steps(world, 90);
  expect(crate.y).toBeCloseTo(10.5, 1);
});

test('letters place props, and one without room is refused by its place', async () => {
  const world = await crates.start({ level: hall('....@....3') });
  expect(propsOf(world).all.map(({ x, y, mass }) => [x, y, mass])).toEqual([[10.5, 11, 3]]);
  const level = parseLevel('#####\n#.#.#\n#@#3#\n#####', 'cell');
  await expect(crates.start({ level })).rejects.toThrow(/cell, row 3, column 4: the crate is 2 wide/);
});
